"""Finds out the columns of a SELECT on PostgreSQL."""

import re
from dataclasses import dataclass

from basketsql.engines.postgres.session import Session
from basketsql.workspace import Column, Kind, Sql

_NUMBERS: dict[str, Kind] = {"numeric": "decimal", "real": "float", "double": "float", "money": "other"}
_CATEGORIES: dict[str, Kind] = {"S": "text", "E": "text", "X": "text", "B": "boolean", "A": "list"}
# Types from 16384 on are a user's or an extension's. Drivers cannot read their arrays, so they are text.
_TYPES = """
    SELECT format_type(own.oid, modifier),
        CASE WHEN own.oid < 16384 OR own.typcategory = 'A' THEN own.typcategory ELSE 'S' END,
        format_type(inner_type.oid, modifier),
        CASE WHEN inner_type.oid < 16384 THEN inner_type.typcategory ELSE 'S' END,
        own.typcollation <> 0 AND EXISTS (SELECT FROM pg_collation WHERE NOT collisdeterministic)
    FROM unnest(%s::oid[], %s::int[]) WITH ORDINALITY AS given (id, modifier, place)
    JOIN pg_type AS own ON own.oid = id
    LEFT JOIN pg_type AS element ON element.oid = own.typelem
    LEFT JOIN pg_type AS inner_type ON inner_type.oid = coalesce(nullif(element.typbasetype, 0), element.oid)
    ORDER BY place
"""


@dataclass(frozen=True)
class LooseText(Column):
    """A column whose collation takes different bytes for the same text, such as a and A."""

    is_loose: bool = True


def _column(name: str, type: str, category: str, element: Column | None = None) -> Column:
    kind = _CATEGORIES.get(category, "other")
    if category == "N":
        kind = _NUMBERS.get(re.split(r"\W", type)[0], "integer")
    elif category == "D":
        kind = "date" if type == "date" else "timestamp" if type.startswith("timestamp") else "other"
    return Column(name, Sql(type), kind, element, kind == "timestamp" and type.endswith("with time zone"))


def _loose(session: Session, select: Sql, width: int, places: list[int]) -> list[int]:
    """Those of these columns whose collation is not deterministic."""
    names = ", ".join(f"c{place}" for place in range(width))
    collations = ", ".join(f"to_regcollation(pg_collation_for(c{place}))" for place in places)
    found = session.rows(
        f"SELECT place FROM (SELECT) AS one LEFT JOIN (SELECT * FROM (\n{select}\n) AS described LIMIT 0) "
        f"AS nothing ({names}) ON true, unnest(ARRAY[{collations}], ARRAY{places}) AS given (id, place) "
        f"JOIN pg_collation ON pg_collation.oid = id WHERE NOT collisdeterministic"
    )
    return [place for (place,) in found]


def describe(session: Session, select: Sql) -> list[Column]:
    fields = session.fields(select)
    types = session.rows(_TYPES, [id for _, id, _ in fields], [modifier for *_, modifier in fields])
    columns = [
        _column(name, type, category, _column(name, inner, inner_category) if category == "A" else None)
        for (name, *_), (type, category, inner, inner_category, _) in zip(fields, types, strict=True)
    ]
    if doubtful := [place for place, (*_, may_be_loose) in enumerate(types) if may_be_loose]:
        for place in _loose(session, select, len(columns), doubtful):
            columns[place] = LooseText(**vars(columns[place]))
    return columns
