"""Text that is known to be safe in a statement."""

import re
from typing import Any

_LINE_END = re.compile(r"""--[^\n]*|\$(\w*)\$.*?\$\1\$|'[^']*'|"[^"]*"|`[^`]*`|(?: *\n)+""", re.DOTALL)


class Sql(str):
    """Text that is safe to print into a statement. Templates print nothing else, but integers."""

    __slots__ = ()

    def fill(self, *parts: Any) -> "Sql":
        """Put safe parts in place of each {}. For our own patterns, never for a user's text."""
        return Sql(self.format(*map(printable, parts)))

    def indented(self) -> "Sql":
        """Later lines moved right, and blank ones dropped, except inside a quoted name or text."""
        return Sql(_LINE_END.sub(lambda found: "\n    " if found[0].isspace() else found[0], self))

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
