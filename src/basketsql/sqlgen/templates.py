"""Renders the templates in sql/, so that a forgotten quote raises instead of reaching the engine."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from basketsql.sqlgen.fragments import Dialect, Sql, printable
from basketsql.sqlgen.resources import ROOT

# The folders whose files take the place of those in sql/, nearest first.
_OVERRIDES = {"duckdb": (), "postgres": ("postgres", "servers"), "spark": ("spark", "servers")}


class _OwnStringsAreSql(Extension):
    """A string written in a template is ours, so it may be printed: 'x' becomes sql('x')."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "string":
                yield Token(token.lineno, "name", "sql")
                yield Token(token.lineno, "lparen", "(")
                yield token
                yield Token(token.lineno, "rparen", ")")
            else:
                yield token


class _SqlEnvironment(Environment):
    # Makes what a macro returns printable in its turn.
    concat = staticmethod(lambda parts: Sql("".join(parts)))


def _joined(parts: Iterable[Any], separator: Sql = Sql(", ")) -> Sql:  # noqa: B008
    return Sql(printable(separator).join(map(printable, parts)))


def _each(parts: Iterable[Any], pattern: Sql) -> list[Sql]:
    return [pattern.fill(part) for part in parts]


@cache
def _environment(dialect_name: str) -> Environment:
    folder = ROOT / "sql"
    environment = _SqlEnvironment(
        loader=FileSystemLoader([*(folder / "dialects" / each for each in _OVERRIDES[dialect_name]), folder]),
        undefined=StrictUndefined,
        finalize=printable,
        extensions=[_OwnStringsAreSql],
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    dialect = Dialect(dialect_name)
    environment.filters.update(
        indented=Sql.indented,
        joined=_joined,
        each=_each,
        literal=dialect.literal,
        identifier=dialect.identifier,
    )
    environment.globals["sql"] = Sql
    environment.globals["d"] = environment.get_template("dialect.sql").module
    environment.globals["m"] = environment.get_template("macros.sql").module
    return environment


def render(dialect: Dialect, step: str, /, **parameters: Any) -> Sql:
    """One step's statement."""
    return Sql(_environment(dialect.name).get_template(f"{step}.sql").render(parameters).strip())
