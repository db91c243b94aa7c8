"""What the rest of the program needs from a database."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

from basketsql.errors import InputError
from basketsql.workspace.dialects import Dialect
from basketsql.workspace.fragments import Sql
from basketsql.workspace.schema import Schema

Kind = Literal["text", "integer", "decimal", "float", "boolean", "date", "timestamp", "list", "other"]
Row = dict[str, Any]


@dataclass(frozen=True)
class Column:
    name: str
    type: Sql
    kind: Kind
    element: "Column | None" = None
    # A point in time, which the engine would write in the session's time zone.
    is_zoned: bool = False
    # Text that is known to compare by its bytes, and so needs nothing done to it.
    is_uncollated: bool = False

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "decimal", "float")


@dataclass(frozen=True)
class Stored:
    """A table or view in the catalogue."""

    name: str
    sql: Sql
    is_table: bool
    comment: str | None
    # What follows FROM to get the same rows on every read in one transaction(). None if nothing does.
    still: Sql | None = None


def named(candidates: Sequence[Stored], name: str) -> Stored | None:
    """The one spelled so, or else the one in lower case, or else any."""
    alike = [each for each in candidates if each.name.lower() == name.lower()]
    return min(alike, key=lambda each: (each.name != name, each.name != name.lower()), default=None)


class Engine(ABC):
    dialect: Dialect
    # Bytes that one statement can count on; None where the engine spreads and spills its own work.
    working_memory: int | None = None
    temp_directory: Path | None = None
    # The rows that a table needs for every thread to get a fair share of it; 0 where that is not our concern.
    rows_for_all_threads = 0
    # Whether the connection is the caller's, and so outlives the run.
    is_borrowed = True
    # Whether this session can rely on `Stored.still`. If not, a source is copied before it is read.
    has_snapshots = True
    # Whether temporary tables stay where they are after release(), so that work on them can be put off.
    keeps_scratch = True
    # Whether a table's rows have a `rowid`, by which a run of them can be read without the others.
    has_row_ids = False
    # Whether a source's rows are read in the order in which they were written.
    keeps_row_order = False
    # Whether looking for some keys in the whole of a large table costs little beside mining a part of it.
    scans_keys_cheaply = False
    # Whether a GROUP BY is much faster while its groups fit in the processor's cache.
    groups_in_cache = False

    def __init__(self) -> None:
        self.warnings: list[str] = []

    @abstractmethod
    def describe(self, select: Sql) -> list[Column]:
        """A SELECT's columns. A mistake in it must leave the caller's transaction usable."""

    @abstractmethod
    def fetch(self, select: Sql) -> list[Row]:
        """The rows of a SELECT that has only a few."""

    @abstractmethod
    def relation(self, select: Sql) -> Any:
        """A lazy table, of the kind that this engine's users know."""

    @abstractmethod
    def snapshot(self, select: Sql) -> Any:
        """Like relation(), but with the rows as they are now. It needs no table, and no clearing up."""

    def last_snapshot(self, select: Sql) -> Any:
        """The same, where nothing more will be asked of this engine."""
        return self.snapshot(select)

    @abstractmethod
    def create_scratch(self, name: Sql, select: Sql) -> int:
        """Store a SELECT as a temporary table, and return its number of rows."""

    @abstractmethod
    def append_scratch(self, name: Sql, select: Sql) -> int:
        """Add rows to a temporary table, and return how many."""

    @abstractmethod
    def drop_scratch(self, name: Sql) -> None:
        """Drop a temporary table. It never raises, since it also runs after a failure."""

    @abstractmethod
    def transaction(self, writing_to: Sequence[str] = ()) -> AbstractContextManager[None]:
        """Statements inside see one state of the stored tables, and land together or not at all."""

    @contextmanager
    def tuned(self) -> Iterator[None]:
        """Statements inside read our own tables, and may return their rows in any order."""
        yield

    @property
    def array_cells(self) -> int:
        """The largest array that a GROUP BY can be told to use."""
        return 0

    @contextmanager
    def grouping_in_arrays(self, bits: int) -> Iterator[None]:
        """Inside, a GROUP BY whose keys are known to fit in so many bits uses an array, with no hashing."""
        yield

    @contextmanager
    def as_the_user(self) -> Iterator[None]:
        """Statements inside run under the session's own settings, which give a user's SQL its meaning."""
        yield

    @abstractmethod
    def stored(self, container: Sequence[str]) -> list[Stored]:
        """What a name with this prefix (schema, or catalogue and schema) can refer to, nearest first."""

    @abstractmethod
    def destination(self, container: Sequence[str], names: Sequence[str] = ()) -> Schema:
        """The schema to publish in. Raises if these tables cannot be written there."""

    def release(self, *, failed: bool) -> None:  # noqa: B027
        """The run is over: give back locks and settings. Temporary tables stay readable."""

    def resume(self) -> None:  # noqa: B027
        """Put our settings in place again, for more work on a finished run's tables."""

    @abstractmethod
    def close(self) -> None:
        """Close the connection, unless it is borrowed."""

    def is_uncollated(self, text: Sql, relation: Sql) -> bool:
        """Whether an expression over a relation is known to compare by its bytes."""
        return False

    def spelled(self, texts: Sequence[str], column: Column) -> list[str]:
        """Names of a column's values, as the dialect's `as_item` needs them."""
        return list(texts)

    def find(self, parts: Sequence[str]) -> Stored | None:
        return named(self.stored(parts[:-1]), parts[-1])

    def registered(self, name: Sql, table: Any) -> AbstractContextManager[None]:
        """Make a relation or a data frame readable under a name."""
        raise InputError(
            f"on this engine, source must be a table, a view or a SELECT, not {type(table).__name__}"
        )


class Local(Engine):
    """An engine in this process, which can read and write its files."""

    @abstractmethod
    def stream(self, select: Sql) -> Iterator[tuple[Any, ...]]: ...

    @abstractmethod
    def run_script(self, script: Sql) -> None: ...


class Server(Engine):
    """An engine in another process."""

    @abstractmethod
    def json_lines(self, select: Sql) -> Iterator[str]:
        """Each row of a result, for printing or export."""


def plain_number(value: Any) -> Any:
    """Servers give sums of integers as decimals."""
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return value


def is_collection(value: Any) -> bool:
    """A list, set, tuple or array."""
    return isinstance(value, list | tuple | set | frozenset) or (
        getattr(value, "ndim", 0) > 0 and hasattr(value, "flat")
    )
