"""How each engine quotes names and values, and what its SQL can do. sql/lib/dialects/ has its spellings."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from sqlglot import exp

from basketsql.workspace.fragments import Sql


def _plain_text(text: str) -> Sql:
    return Sql("'" + text.replace("'", "''") + "'")


def _postgres_text(text: str) -> Sql:
    """Between plain quotes, a setting decides what a backslash means."""
    return Sql("E" + _plain_text(text.replace("\\", "\\\\"))) if "\\" in text else _plain_text(text)


def _spark_text(text: str) -> Sql:
    """Settings decide what an escape and ${name} mean between Spark's quotes, so neither is ever written."""
    pieces = re.split(r"(['\\\x00-\x1f]|\$(?=\{))", text)
    if len(pieces) == 1:
        return Sql(f"'{text}'")
    terms = (
        f"chr({ord(piece)})" if place % 2 else f"'{piece}'" for place, piece in enumerate(pieces) if piece
    )
    return Sql(f"concat({', '.join(terms)})")


@dataclass(frozen=True)
class Dialect:
    name: str
    quote_text: Callable[[str], Sql] = _plain_text
    # What goes round a name in a user's source, besides double quotes.
    name_quote: str = '"'
    # Whether a name without quotes is read in lower case, and one with them as it stands.
    folds_bare_names: bool = False
    # Whether a row can index one long list without copying it.
    indexes_lists_cheaply: bool = False
    # The most numbers that a row gains by holding, as the words of a bitmap do.
    widest_row: int = 8
    # Whether a WITH query is worked out once, however often it is read.
    reuses_with_queries: bool = True
    # Whether a session can change how all text compares.
    has_session_collation: bool = False
    # Whether a session can change where a lambda's index starts.
    has_unsteady_lambdas: bool = False
    # Whether gathering a group's rows in a list numbers them faster than a sort does.
    numbers_by_lists: bool = False
    # Whether it has the functions that lists/ needs.
    parses_lists: bool = False
    # Whether a SELECT can read a file at a URL.
    reads_urls: bool = False
    # What stands in for a list of lists, where there is no such type.
    type_of_nested_lists: str | None = None

    def identifier(self, *parts: str) -> Sql:
        return Sql(".".join(exp.to_identifier(part, quoted=True).sql(self.name) for part in parts))

    def literal(self, value: str | int | float | Decimal | None) -> Sql:
        if isinstance(value, Decimal):
            return Sql(f"{value:f}")
        return self.quote_text(value) if isinstance(value, str) else Sql(exp.convert(value).sql(self.name))


DUCKDB = Dialect(
    "duckdb",
    indexes_lists_cheaply=True,
    has_session_collation=True,
    has_unsteady_lambdas=True,
    numbers_by_lists=True,
    parses_lists=True,
    reads_urls=True,
)
POSTGRES = Dialect(
    "postgres", _postgres_text, folds_bare_names=True, widest_row=32, type_of_nested_lists="jsonb"
)
SPARK = Dialect("spark", _spark_text, name_quote="`", reuses_with_queries=False)
DIALECTS = {each.name: each for each in (DUCKDB, POSTGRES, SPARK)}
