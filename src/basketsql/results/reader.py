"""A result's tables and runs, whether it is published or still open."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from basketsql.declarations import RUNS, Command, ResultTable
from basketsql.errors import InputError
from basketsql.results.listing import Listing
from basketsql.results.past_run import PastRun
from basketsql.workspace import Column, Sql, Workspace


@dataclass
class Reader(ABC):
    workspace: Workspace
    name: str
    # As the user gave it.
    db: Any
    # The commands that may have made its tables, and the tables that it has.
    commands: Sequence[Command]
    kinds: Sequence[ResultTable]

    @abstractmethod
    def stored(self, kind: ResultTable) -> Sql: ...

    @abstractmethod
    def runs(self, command: str = "") -> list[PastRun]:
        """The latest first, backfills included."""

    @abstractmethod
    def latest_run(self, command: str = "") -> PastRun:
        """Raises InputError if this command made none of the tables."""

    def unchanging(self) -> AbstractContextManager[None]:
        """Statements inside read the tables of one run."""
        return nullcontext()

    def snapshot(self, listing: Listing) -> Any:
        """A relation that holds its own rows."""
        return self.workspace.engine.last_snapshot(listing.selecting(listing.columns()))

    @property
    def command(self) -> Command:
        """The one that ran last."""
        return next(each for each in self.commands if each.name == self.latest_run().options["command"])

    def has(self, kind: ResultTable) -> bool:
        return (kind.picked_from[0] if kind.picked_from else kind) in self.kinds

    def _no_table(self, name: str) -> InputError:
        known = ", ".join(sorted(kind.ending for kind in self.kinds))
        return InputError(f"{self.name} has no table {name!r}; it has {known}")

    def find(self, name: str) -> ResultTable:
        """The table that a result, or the ending of a published name, calls so."""
        kinds = [RUNS, *(kind for command in self.commands for kind in command.publishes)]
        for kind in kinds:
            if name in (kind.name, kind.ending) and self.has(kind):
                return kind
        raise self._no_table(name)

    def table(self, kind: ResultTable) -> Sql:
        if not self.has(kind):
            self.latest_run(kind.command)
            raise self._no_table(kind.name)
        if kind.picked_from:
            return self.workspace.subquery(kind.picked_from[1], table=self.table(kind.picked_from[0]))
        return self.stored(kind)

    def segment_names(self, kind: ResultTable) -> list[str]:
        names = [column.name for column in self.workspace.columns(self.table(kind))]
        if kind.is_appended:
            return [name for name in names if name not in kind.names()]
        return names[: names.index(kind.first)] if kind.first else names

    def listing(self, kind: ResultTable, rows: Sql | None = None) -> Listing:
        return Listing.of(self.workspace, kind, rows or self.table(kind), self.segment_names(kind))

    @property
    def items(self) -> Sql:
        return self.table(self.find("items"))

    @property
    def item_column(self) -> Column:
        return self.workspace.column(self.items, "item")

    def matching(self, texts: Sql, parents: Sql | None = None) -> Sql:
        """The items that a relation of texts names: frequent ones, and any that have these parents."""
        known = {"items": self.items, "parents": parents, "column": self.item_column}
        return self.workspace.subquery("screens/matching", given=texts, **known)
