"""What publishing needs from the place that it stores tables in."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from basketsql.workspace.dialects import Dialect
from basketsql.workspace.fragments import Sql


@dataclass(frozen=True)
class Planned:
    """A column that a run is going to publish."""

    name: str
    # None where it is not known yet, or is the same on every run.
    type: Sql | None = None


@dataclass(frozen=True)
class Appended:
    """Rows for a table that keeps its old ones. It gets any of their columns that it lacks."""

    select: Sql
    # A condition that picks old rows to delete.
    outdated: Sql | None = None
    # For some columns, the value that each old row gets when the table gains that column.
    filled: Mapping[str, Sql] = field(default_factory=dict)

    def filling(self, dialect: Dialect, gained: Sequence[str]) -> str:
        """What follows SET, to fill those of these columns that have a value."""
        return ", ".join(
            f"{dialect.identifier(name)} = {self.filled[name]}" for name in gained if name in self.filled
        )


@dataclass(frozen=True)
class Comments:
    table: str
    columns: Mapping[str, str]

    def unlike(self, written: Mapping[str, str]) -> dict[str, str]:
        return {name: text for name, text in self.columns.items() if written.get(name) != text}


class Schema(ABC):
    """An engine builds its own on one of the strategies in engines/."""

    # Its full name.
    parts: Sequence[str]

    @abstractmethod
    def column_comments(self, name: str) -> dict[str, str]:
        """By name, for those of a table's columns that have one."""

    @abstractmethod
    def check(self, replace: Mapping[str, Sequence[Planned]], append: Sequence[str]) -> None:
        """Raise InputError if publish() would fail, or would lose what a user has hung on these tables."""

    @abstractmethod
    def publish(
        self, replace: Mapping[str, Sql], append: Mapping[str, Appended], comments: Mapping[str, Comments]
    ) -> None:
        """Replace some tables and append to others, inside transaction(), and give each its comments."""
