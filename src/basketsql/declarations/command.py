"""How a command is declared. The library, the command line, the reference and the report all read this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from basketsql.declarations.options import Options
from basketsql.declarations.output_options import JobOptions
from basketsql.declarations.tables import ResultTable

Flags = Mapping[str, tuple[str, str]]
DB = {"db": ("FILE|URL", "A DuckDB file, or a postgresql:// or sc:// URL.")}


@dataclass(eq=False, kw_only=True)
class Command:
    """It must be quick to import, so its work is in other modules of its folder; see docs/development.md."""

    package: str
    # Its heading in `basketsql --help`.
    job: str
    about: str
    example: str
    options: type[Options] = Options
    # The options that --help shows, besides those that most commands have.
    common: str = ""

    # A command that reads a source and returns a result has tables. The first is shown unless another is
    # asked for, or the second if rules are turned off.
    tables: tuple[ResultTable, ...] = ()
    # The figure of its summary that says how much data it had.
    size: str = "baskets"
    # Options that would change the question, so that a suggested command never adds them.
    unsuggested: tuple[str, ...] = ()
    # Whose job files it can take the source's options from.
    borrows_jobs_of: "Command | None" = None

    # Any other says what it takes besides its options, and what rows it can give.
    argument: str | None = "source"
    flags: Flags = field(default_factory=DB.copy)
    output: type[Options] = JobOptions
    answers: tuple[ResultTable, ...] = ()

    def __post_init__(self) -> None:
        self.name = self.package.rpartition(".")[2]
        # What `into` stores.
        self.publishes = self.tables or (self.answers if "into" in self.options.declarations() else ())
        for table in self.publishes:
            table.command, table.siblings = self.name, self.publishes

    def module(self, name: str) -> Any:
        """A module of its folder, or None."""
        path = f"{self.package}.{name}"
        return import_module(path) if find_spec(path) else None

    def tables_under(self, options: Mapping[str, Any]) -> dict[str, ResultTable]:
        return {each.name: each for each in self.publishes if not each.needs or options.get(each.needs)}

    def main_table(self, options: Mapping[str, Any]) -> ResultTable:
        return self.publishes[options.get("rules") is False]
