"""What `show`, `suggest` and `report` need from a result, whether it is published or live."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import Any

from basketsql.engines.base import Column
from basketsql.errors import InputError
from basketsql.results.columns import TABLES, ending_of
from basketsql.results.listing import Listing
from basketsql.runs.workspace import Workspace
from basketsql.sqlgen.fragments import Sql
from basketsql.storage.ownership import PastRun


class Reader(ABC):
    """Tables are named by their keys in TABLES."""

    workspace: Workspace
    name: str
    # As the user gave it.
    db: Any

    @abstractmethod
    def has(self, suffix: str) -> bool:
        """Whether table() would find this table."""

    @abstractmethod
    def table(self, suffix: str) -> Sql:
        """Raises InputError if there is no such table."""

    @abstractmethod
    def latest_run(self, command: str = "") -> PastRun:
        """Raises InputError if this command made none of the tables."""

    @abstractmethod
    def unchanging(self) -> AbstractContextManager[None]:
        """Statements inside read the tables of one run."""

    def runs(self, command: str) -> list[PastRun]:
        """The latest first."""
        return [self.latest_run(command)]

    def snapshot(self, listing: Listing) -> Any:
        """A relation that holds its own rows."""
        return self.workspace.engine.snapshot(listing.select)

    @property
    def parents(self) -> Sql | None:
        """The taxonomy that the rules were mined with."""
        had_taxonomy = self.latest_run("mine").options.get("taxonomy")
        return self.table("parents") if had_taxonomy and self.has("parents") else None

    def segment_names(self, suffix: str) -> list[str]:
        names = [column.name for column in self.workspace.columns(self.table(suffix))]
        if TABLES[suffix].is_appended:
            return [name for name in names if name not in TABLES[suffix].names()]
        first = TABLES[suffix].first
        return names[: names.index(first)] if first else names

    def listing(self, suffix: str, rows: Sql | None = None) -> Listing:
        return Listing.of(self.workspace, suffix, rows or self.table(suffix), self.segment_names(suffix))

    def require_items(self, feature: str) -> None:
        command = self.latest_run().options["command"]
        if not (self.has("related") or self.has("rules") or command == "mine"):
            raise InputError(f"{feature} needs a result of mine or of related, not one of {command}")

    def key_of(self, name: str) -> str:
        """The table that a result, or the ending of a published name, calls so."""
        keys = (key for key in TABLES if name in (ending_of(key), ending_of(key).removeprefix("sequence_")))
        return next(filter(self.has, keys), name)

    @property
    def items(self) -> Sql:
        return self.table(self.key_of("items"))

    @property
    def item_column(self) -> Column:
        return self.workspace.column(self.items, "item")

    def matching(self, texts: Sql, parents: Sql | None = None) -> Sql:
        """The items that a relation of texts names: frequent ones, and any that have these parents."""
        known = {"items": self.items, "parents": parents, "column": self.item_column}
        return self.workspace.subquery("published/matching", given=texts, **known)
