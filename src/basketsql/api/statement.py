"""`sql`: a run of `mine` as one standalone SELECT."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from basketsql.engines import connect
from basketsql.engines.base import Column
from basketsql.errors import InputError
from basketsql.mining import standalone
from basketsql.options.common import EngineOptions, FileOptions
from basketsql.options.reading import SqlOptions
from basketsql.run import working_on
from basketsql.sources.files import formats
from basketsql.sources.opening import open_source
from basketsql.sources.source import Needs, Source, Term
from basketsql.sqlgen import expressions
from basketsql.sqlgen.chain import Chain
from basketsql.sqlgen.fragments import Dialect, Sql

_UNKNOWN = Column("", Sql(""), "other")


class _Unseen:
    """Stands in for a source when there is no database to look in, and takes names on trust."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect

    def term(self, option: str, text: str) -> Term:
        if re.fullmatch(r"[\w ]+", text) and not re.match(r"case\s+when\s", text, re.IGNORECASE):
            return Term(expressions.Expression(self._dialect.identifier(text)), _UNKNOWN)
        return Term(expressions.expression(text, self._dialect, option), _UNKNOWN)

    def predicate(self, option: str, text: str | None) -> expressions.Expression | None:
        return expressions.expression(text, self._dialect, option) if text else None


@contextmanager
def _inspected(source: str, db: Any, dialect: Dialect) -> Iterator[Source | _Unseen]:
    if db is None and not formats.is_file(source):
        yield _Unseen(dialect)
        return
    engine = connect(db, EngineOptions())
    with working_on(engine) as workspace:
        yield open_source(workspace, source, FileOptions(), Needs())
    engine.close()


@SqlOptions.documents
def sql(source: str | os.PathLike[str], *, db: Any = None, **options: Any) -> str:
    """Write a run of `mine` as one SELECT that needs nothing but the database.

    source: A table or view, a SELECT, or Parquet files.
    db: If given, names are checked against it.
    """
    parsed = SqlOptions.parse(options)
    if not isinstance(source, str | os.PathLike) or (
        formats.is_file(source) and formats.format_of(source) != "parquet"
    ):
        raise InputError(
            "sql takes a table, a view, a SELECT or Parquet; load any other source into a table first"
        )
    name = os.fspath(source)
    chain = Chain(Dialect("duckdb"))
    with _inspected(name, db, chain.dialect) as seen:
        terms = {
            Sql(f"key_{place}"): seen.term("basket", text) for place, text in enumerate(parsed.basket, 1)
        }
        terms |= {
            Sql(option): seen.term(option, getattr(parsed, option))
            for option in parsed.given("item", "label")
        }
        filters = {
            option: seen.predicate(option, getattr(parsed, option)) for option in ("where", "item_where")
        }
        if isinstance(seen, Source) and formats.is_file(name):
            relation = seen.relation
        elif expressions.is_query(name, chain.dialect):
            relation = Sql("{} AS source").fill(expressions.query(name, chain.dialect))
        else:
            # As the user wrote it, so that the statement also runs on a copy of the database.
            relation = chain.dialect.identifier(*expressions.name_parts(name))
    element = terms[Sql("item")].column.element
    if element:
        parsed.refuse(("label",), "with LIST items")
    else:
        parsed.require("basket")
    rows = chain.table("baskets/rows", relation=relation, terms=terms, numbered=not parsed.basket, **filters)
    own_items = chain.table("baskets/own_items", rows=rows, split=None, element=element) if element else rows
    return (
        str(standalone.to_length(chain, rows, own_items, len(parsed.basket) or 1, parsed, parsed.show)) + "\n"
    )
