"""Finds out what it can of the source, and writes the statement for it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from basketsql.commands.mine.tables import ITEMSETS, RULES
from basketsql.commands.sql import SqlOptions
from basketsql.commands.sql.statement import to_length
from basketsql.core import UNKNOWN, plain_rows
from basketsql.declarations import EngineOptions, FileOptions, OutputOptions
from basketsql.engines import connected
from basketsql.errors import InputError
from basketsql.sources import (
    Needs,
    Source,
    Term,
    item_name,
    named_terms,
    numbered,
    open_source,
    plain_layout,
    refuse_clashes,
)
from basketsql.sources.files import formats
from basketsql.workspace import DIALECTS, Chain, Dialect, Sql, expressions, log

_ONLY_STORED = "sql takes a table, a view, a SELECT or Parquet; load anything else into a table first"


def _folded(name: str, dialect: Dialect) -> str:
    """A bare name as PostgreSQL reads it. On other engines, quoting does not make its case matter."""
    return name.lower() if dialect.folds_bare_names and re.fullmatch(r"[\w.]+", name) else name


class _Unseen:
    """Stands in for a source when there is no database to look in, and takes names on trust."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect

    def term(self, option: str, text: str) -> Term:
        if re.fullmatch(r"[\w ]+", text) and not re.search(r"^case\s+when\s|\sas\s", text, re.IGNORECASE):
            name = _folded(text, self.dialect)
            return Term(expressions.Expression(self.dialect.identifier(name), name), UNKNOWN)
        return Term(expressions.expression(text, self.dialect, option), UNKNOWN)

    def predicate(self, option: str, text: str | None) -> expressions.Expression | None:
        return expressions.expression(text, self.dialect, option) if text else None


@contextmanager
def _inspected(source: str, db: Any, dialect: str | None) -> Iterator[Source | _Unseen]:
    if db is None and not formats.is_file(source):
        yield _Unseen(DIALECTS[dialect or "duckdb"])
        return
    with connected(db, EngineOptions()) as workspace:
        engine = workspace.engine
        if dialect not in (None, engine.dialect.name):
            raise InputError(
                f"dialect {dialect} does not fit this source or db, which is {engine.dialect.name}"
            )
        opened = open_source(workspace, source, FileOptions(), Needs())
        # Other files are read into a scratch table, which the statement could not see.
        if workspace.tables():
            raise InputError(_ONLY_STORED)
        yield opened
    workspace.close()


def _relation(name: str, seen: Source | _Unseen) -> Sql:
    if isinstance(seen, Source) and (formats.is_file(name) or seen.dialect.folds_bare_names):
        return seen.relation
    if expressions.is_query(name, seen.dialect):
        return Sql("{} AS source").fill(expressions.query(name, seen.dialect))
    # As the user wrote it, so that the statement also runs on a copy of the database.
    return seen.dialect.identifier(*expressions.name_parts(_folded(name, seen.dialect)))


@SqlOptions.documents
def sql(source: str | os.PathLike[str], *, db: Any = None, **options: Any) -> str:
    """Write a run of `mine` as one SELECT that needs nothing but the database.

    source: A table or view, a SELECT, or Parquet files.
    db: If given, names are checked against it.
    """
    parsed = SqlOptions.parse(options)
    for warning in parsed.warnings():
        log.warning("%s", warning)
    is_named = isinstance(source, str | os.PathLike)
    if not is_named or (formats.is_file(source) and formats.format_of(source) not in (None, "parquet")):
        raise InputError(_ONLY_STORED)
    with _inspected(os.fspath(source), db, parsed.dialect) as seen:
        item = seen.term("item", str(parsed.item))
        terms = numbered("key", (seen.term("basket", text) for text in parsed.basket)) | {
            item_name(item): item
        }
        terms |= {
            Sql(name): seen.term(name, getattr(parsed, name)) for name in parsed.given("label", "customer")
        }
        segments = named_terms(seen, "by", parsed.by)
        refuse_clashes(segments, (*ITEMSETS.required({}), *RULES.required(parsed.as_json())))
        terms |= numbered("segment", segments.values())
        filters = {
            name: seen.predicate(name, getattr(parsed, name))
            for name in ("where", "basket_where", "item_where")
        }
        element = item.column.element
        if isinstance(seen, Source):
            spelled = seen.workspace.engine.spelled(parsed.exclude, element or item.column)
            parsed = replace(parsed, exclude=tuple(spelled))
    if element:
        parsed.refuse(("label",), "with LIST items")
    if parsed.show == "findings" and not seen.dialect.reuses_with_queries:
        raise InputError(
            f"on {seen.dialect.name}, one statement would read the source again for each step "
            f"of show findings; use mine"
        )
    # Rows that are numbered again at each read would not keep their numbers.
    if not (element and seen.dialect.reuses_with_queries):
        parsed.require("basket")
    chain = Chain(seen.dialect)
    selected = {"relation": _relation(os.fspath(source), seen), "terms": terms, "numbered": not parsed.basket}
    selected |= {
        "span": None,
        "keys": [term for name, term in terms.items() if name.startswith("key_")],
        **filters,
    }
    keys = len(parsed.basket) or 1
    columns = {name: term.column for name, term in terms.items()}
    if element:
        rows = chain.table("rows/selected", **selected)
        pieces = chain.subquery("rows/own_items", rows=rows, split=None, element=element)
        del columns[item_name(item)]
        columns |= {Sql(f"key_{n + 1}"): UNKNOWN for n in range(keys)} | {Sql("item"): element}
        own_items = plain_rows(chain, pieces, columns, "own_items")
    else:
        rows = own_items = plain_rows(chain, chain.subquery("rows/selected", **selected), columns)
    carried = (Sql("label"),) if parsed.label else ()
    by = {name: term.column for name, term in segments.items()}
    layout = plain_layout(chain, rows, own_items, keys, carried, element or item.column, segments=by)
    return to_length(chain, layout, parsed, parsed.show) + "\n"


@contextmanager
def on_terminal(_: OutputOptions, settings: dict[str, Any]) -> Iterator[str]:
    yield sql(**settings)
