"""The one place where SQL text is made from names, values and users' expressions."""

import re
from decimal import Decimal
from typing import Any

from sqlglot import exp

_LINE_END = re.compile(r"""--[^\n]*|\$(\w*)\$.*?\$\1\$|'[^']*'|"[^"]*"|`[^`]*`|\n""", re.DOTALL)


class Sql(str):
    """Text that is safe to print into a statement. Templates print nothing else, but integers."""

    __slots__ = ()

    def fill(self, *parts: Any) -> "Sql":
        """Put safe parts in place of each {}. For our own patterns, never for a user's text."""
        return Sql(self.format(*map(printable, parts)))

    def indented(self) -> "Sql":
        """Each line after the first moved right, except where it continues a quoted name or text."""
        return Sql(_LINE_END.sub(lambda found: "\n    " if found[0] == "\n" else found[0], self))

    def with_word(self, word: "Sql", replacement: "Sql") -> "Sql":
        return Sql(re.sub(rf"\b{word}\b", printable(replacement), self))

    def bracketed(self) -> "Sql":
        return Sql("(\n{}\n)").fill(self)


def printable(value: Any) -> Sql:
    if isinstance(value, Sql):
        return value
    if type(value) is int:
        return Sql(value)
    raise TypeError(f"a template may print only Sql and integers, not {value!r}")


def _spark_text(text: str) -> Sql:
    """Settings decide what an escape and ${name} mean between Spark's quotes, so neither is ever written."""
    pieces = re.split(r"(['\\\x00-\x1f]|\$(?=\{))", text)
    if len(pieces) == 1:
        return Sql(f"'{text}'")
    terms = (
        f"chr({ord(piece)})" if place % 2 else f"'{piece}'" for place, piece in enumerate(pieces) if piece
    )
    return Sql(f"concat({', '.join(terms)})")


class Dialect:
    """Quotes names and values as one engine reads them."""

    def __init__(self, name: str) -> None:
        self.name = name

    def identifier(self, *parts: str) -> Sql:
        return Sql(".".join(exp.to_identifier(part, quoted=True).sql(self.name) for part in parts))

    def literal(self, value: str | int | float | Decimal | None) -> Sql:
        if isinstance(value, Decimal):
            return Sql(f"{value:f}")
        if isinstance(value, str) and self.name == "spark":
            return _spark_text(value)
        if isinstance(value, str) and self.name == "postgres" and "\\" in value:
            # Between plain quotes, a setting decides what a backslash means.
            return Sql("E'" + value.replace("\\", "\\\\").replace("'", "''") + "'")
        if isinstance(value, str):
            return Sql(exp.Literal.string(value).sql(self.name))
        return Sql(exp.convert(value).sql(self.name))
