"""Gives a file's text columns their natural type, judged on every value, never on a sample."""

from dataclasses import dataclass
from typing import Any, Literal

from basketsql.declarations import FileOptions
from basketsql.errors import InputError
from basketsql.workspace import Sql, Workspace

# A computed column is compared or summed, so a wrong type gives wrong results. An attribute's or a
# segment's values only name things, so text is always safe.
Use = Literal["computed", "attribute", "segment"]


@dataclass(frozen=True)
class TypeJudge:
    workspace: Workspace
    options: FileOptions
    # None for workbooks and JSON, whose real numbers reach us with a decimal point.
    delimiter: str | None

    def reading(self, relation: Sql, name: str, use: Use, *, is_key: bool, is_number: bool = False) -> str:
        """How to read a column: the name of a branch in files/typed.sql."""
        given = {"date_format": self.options.date_format, "has_real_numbers": self.delimiter is None}
        fits = self.workspace.row("files/profile", relation=relation, column=name, **given)
        if is_number and not is_key:
            if fits["not_a_double"]:
                raise InputError(f"column {name!r} is declared numeric, but holds {fits['not_a_double']!r}")
            return "integer" if fits["integer"] == fits["present"] else "double"
        if not fits["present"] or (use != "computed" and fits["telling_blanks"]):
            return "text"
        whole = {kind for kind, count in fits.items() if count == fits["present"]}
        if dated := self._date_reading(name, fits, whole, use):
            return dated
        if is_key:
            return "text"
        if whole & {"integer", "boolean"}:
            return "integer" if "integer" in whole else "boolean"
        marks = whole & {"point", "comma"}
        if marks and fits["currencies"] < 2 and not (use == "segment" and fits["padded"]):
            return self._decimal_reading(name, marks, fits)
        if (
            max(fits["point"], fits["comma"]) * 2 > fits["present"]
            and not fits["leading_zeros"]
            and use != "segment"
        ):
            cause = "several currencies" if marks else repr(fits["not_a_number"])
            self.workspace.warn(f"column {name!r} is read as text, since it holds {cause}")
        return "text"

    def _date_reading(self, name: str, fits: dict[str, Any], whole: set[str], use: Use) -> str | None:
        date_format = self.options.date_format
        if "time" in whole:
            return "time"
        if fits["as_given"] and "given_date" in whole:
            return "given_date"
        if "year_first" in whole:
            return "zoned" if fits["zoned"] else "timestamp" if fits["timed"] else "date"
        orders = whole & {"day_first", "month_first"}
        if len(orders) == 1 and not date_format:
            return orders.pop()
        if not orders and (
            use != "computed" or (fits["date_like"] * 2 < fits["present"] and not fits["as_given"])
        ):
            return None
        if date_format:
            raise InputError(
                f"column {name!r} holds {fits['not_as_given']!r}, which does not fit date_format"
            )
        if orders:
            raise InputError(
                f"column {name!r} holds dates such as {fits['example']!r} that could be day-first or "
                f"month-first; say which with date_format, such as %d/%m/%Y or %m/%d/%Y %H:%M"
            )
        raise InputError(
            f"column {name!r} looks like dates, but {fits['unread_date'] or fits['example']!r} cannot be "
            f"read without guessing; mend it, or give date_format, such as %d/%m/%y or %d %b %Y"
        )

    def _decimal_reading(self, name: str, marks: set[str], fits: dict[str, Any]) -> str:
        if self.options.decimal:
            given = "point" if self.options.decimal == "." else "comma"
            if given not in marks:
                raise InputError(f"column {name!r} does not use the decimal mark {self.options.decimal!r}")
            return given
        if len(marks) == 1:
            return marks.pop()
        # 1.234 is a thousand and more only where commas are decimals, and such files use semicolons.
        if not fits["with_comma"] and (self.delimiter != ";" or not fits["with_point"]):
            return "point"
        raise InputError(
            f"column {name!r} holds {fits['with_comma'] or fits['with_point']!r}, where the mark could start "
            f"decimals or separate thousands; name the decimal mark with the option decimal"
        )
