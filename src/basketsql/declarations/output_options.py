"""The options that only the command line has."""

import re

from basketsql.declarations import values
from basketsql.declarations.options import Options, number, option, switch


class OutputOptions(Options):
    """Output"""

    show: str | None = option(values.text, "TABLE", "Which result table to print or write, such as itemsets.")
    order_by: str | None = option(values.text, "COLUMN", "Sort by this; numbers descend unless you add asc.")
    limit: int | None = number("Rows to print or write. A printed table has 20.", least=0)
    format: str | None = option(values.choice("table", "csv", "json"), "table|csv|json", "How to print.")
    output: str | None = option(values.text, "FILE", "Write every row as .csv, .parquet, .json or .xlsx.")
    log_sql: bool = switch("Show each statement on standard error.")

    @property
    def leaves_the_choice(self) -> bool:
        """Whether the rows are only to be read on the screen, and no table or order is asked for."""
        return not (self.show or self.order_by or self.output or self.format in ("csv", "json"))


class RowOptions(OutputOptions):
    """For a command that gives one table."""

    @classmethod
    def takes(cls, name: str) -> bool:
        return name != "show"


class JobOptions(OutputOptions):
    """Jobs"""

    summary: str | None = option(values.text, "FILE", "Write the run's summary as JSON.")
    alert_on: tuple[str, ...] = option(
        values.choice("new", "gone", "thin"),
        "new|gone|thin",
        "Exit with status 5, after publishing, if a finding is new or gone, or a day is thin.",
        shape="list",
    )
    config: str | None = option(values.text, "FILE", "Read options from a TOML file; flags override it.")


def split_direction(wanted: str) -> tuple[str, str | None]:
    name, _, last = wanted.strip().rpartition(" ")
    return (
        (name.strip(), last.lower()) if name and last.lower() in ("asc", "desc") else (wanted.strip(), None)
    )


def name_of(column: str) -> str:
    """A column's name, or an expression's, folded."""
    return re.split(r'\sas\s+"?', column.casefold().strip('" '))[-1]
