"""Gives a file's text columns their natural type, judged on every value, never on a sample."""

from dataclasses import dataclass
from typing import Any

from basketsql.errors import InputError
from basketsql.options.common import FileOptions
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import Workspace


@dataclass(frozen=True)
class TypeJudge:
    workspace: Workspace
    options: FileOptions
    delimiter: str | None

    def reading(self, relation: Sql, name: str, *, is_key: bool) -> str:
        """How to read a column: the name of a branch in files/typed.sql."""
        fits = self.workspace.row(
            "files/profile", relation=relation, column=name, date_format=self.options.date_format
        )
        if not fits["present"]:
            return "text"
        whole = {kind for kind, count in fits.items() if count == fits["present"]}
        if "given_date" in whole:
            return "given_date"
        if dated := self._date_reading(name, fits, whole):
            return dated
        if is_key:
            return "text"
        if whole & {"integer", "boolean"}:
            return "integer" if "integer" in whole else "boolean"
        if marks := whole & {"point", "comma"}:
            return self._decimal_reading(name, marks, fits)
        if max(fits["point"], fits["comma"]) * 2 > fits["present"] and not fits["leading_zeros"]:
            self.workspace.warn(f"column {name!r} is read as text, since it holds {fits['not_a_number']!r}")
        return "text"

    def _date_reading(self, name: str, fits: dict[str, Any], whole: set[str]) -> str | None:
        if "year_first" in whole:
            return "zoned" if fits["zoned"] else "timestamp" if fits["timed"] else "date"
        if not whole & {"day_first", "month_first", "date_shaped"}:
            return None
        if self.options.date_format:
            raise InputError(
                f"column {name!r} holds {fits['not_as_given']!r}, "
                f"which date_format {self.options.date_format} does not fit"
            )
        orders = whole & {"day_first", "month_first"}
        if len(orders) != 1:
            raise InputError(
                f"column {name!r} holds dates such as {fits['example']!r} that could be day-first or "
                f"month-first; say which with date_format, such as %d/%m/%Y or %m/%d/%Y %H:%M"
            )
        return orders.pop()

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
