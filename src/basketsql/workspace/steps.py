"""Runs steps from sql/ on an engine, and owns the scratch tables that they make."""

import logging
import math
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, is_dataclass
from itertools import count
from pathlib import Path
from shutil import rmtree
from typing import Any

from basketsql.errors import EngineError, InputError
from basketsql.workspace.engine import Column, Engine, Local, Row
from basketsql.workspace.fragments import Sql
from basketsql.workspace.scratch_files import private_name
from basketsql.workspace.templates import Renderer, short_name

log = logging.getLogger("basketsql")
sql_log = logging.getLogger("basketsql.sql")


class Table(Sql):
    """A scratch table's name, and its number of rows."""

    rows: int


@dataclass(frozen=True)
class Part:
    """One of the parts that a step is run in, so that each fits in memory."""

    number: int = 0
    of: int = 1


WHOLE = Part()


@dataclass(frozen=True)
class Slice(Part):
    """A part that is a run of a table's rows."""

    first_row: int = 0
    last_row: int = 0


def parts_of(size: float, room: float) -> list[Part]:
    parts = max(1, math.ceil(size / room))
    return [Part(number, parts) for number in range(parts)]


def sql_in(thing: object) -> str:
    """The names and statements in a list or a record, however deep."""
    if is_dataclass(thing):
        return sql_in(list(vars(thing).values()))
    if isinstance(thing, list):
        return " ".join(map(sql_in, thing))
    return thing if isinstance(thing, Sql) else ""


class Workspace(Renderer):
    def __init__(self, engine: Engine, turn: AbstractContextManager[Any] | None = None) -> None:
        super().__init__(engine.dialect)
        self.engine = engine
        self.run_id = uuid.uuid4().hex
        self.warnings = engine.warnings
        # For the summary: what later runs and readers need to know of the source.
        self.notes: dict[str, Any] = {}
        # Undoes what the run needs only while it reads its source.
        self.cleanup = ExitStack()
        # Entered to use the connection after the run, when another thread's run may be on it.
        self.turn = turn or nullcontext()
        self._folder: Path | None = None
        self._tables: list[Table] = []
        self._numbers = count(1)

    def local(self, feature: str) -> Local:
        if not isinstance(self.engine, Local):
            raise InputError(f"{feature} works only on DuckDB")
        return self.engine

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)
            log.warning("%s", message)

    def folder(self) -> Path:
        """A private directory for scratch files."""
        if self._folder is None:
            self._folder = private_name(self.engine.temp_directory)
            self._folder.mkdir(mode=0o700)
            self.cleanup.callback(self._remove_folder, self._folder)
        return self._folder

    def _remove_folder(self, folder: Path) -> None:
        rmtree(folder, ignore_errors=True)
        self._folder = None

    def name(self, hint: str) -> Table:
        return Table(f"basketsql_{self.run_id[:8]}_{next(self._numbers)}_{hint}")

    def log(self, step: str, select: Sql, target: str) -> None:
        sql_log.debug("-- %s%s\n%s;\n", step, target and f" -> {target}", select)

    @contextmanager
    def _running(self, step: str, parameters: dict[str, Any], target: str = "") -> Iterator[Sql]:
        select = self.render(step, **parameters)
        self.log(step, select, target)
        try:
            yield select
        except EngineError as error:
            raise EngineError(f"{error} (in step {step})") from None

    def table(self, step: str, /, **parameters: Any) -> Table:
        table = self.name(short_name(step))
        self._tables.append(table)
        with self._running(step, parameters, table) as select:
            table.rows = self.engine.create_scratch(table, select)
        return table

    def copy_of_source(self, step: str, /, **parameters: Any) -> Table:
        """Like table(), for a step that holds a user's SQL."""
        with self.engine.as_the_user():
            return self.table(step, **parameters)

    def extend(self, table: Table | None, step: str, /, **parameters: Any) -> Table:
        """Add a step's rows to a table, or start one with them."""
        if table is None:
            return self.table(step, **parameters)
        with self._running(step, parameters, table) as select:
            table.rows += self.engine.append_scratch(table, select)
        return table

    def gather(self, step: str, variations: Iterable[dict[str, Any]], /, **parameters: Any) -> Table:
        """One table from a step that is run once with each variation of its parameters."""
        table = None
        for variation in variations:
            table = self.extend(table, step, **parameters, **variation)
        assert table is not None
        return table

    @property
    def room(self) -> float:
        """Bytes that one statement's hash tables, sorts and lists should stay within."""
        return (self.engine.working_memory or math.inf) / 4

    def parts(self, size: float) -> list[Part]:
        return parts_of(size, self.room)

    def slices(self, table: Table, parts: Sequence[Part]) -> list[Part]:
        """These parts as runs of a table's rows. An engine that cannot read a run takes the table whole."""
        if len(parts) == 1 or not (table.rows and self.engine.has_row_ids):
            return [WHOLE]
        ids = self.row("lib/relations.row_ids", table=table)
        size = (ids["last"] - ids["first"]) // len(parts) + 1
        starts = range(ids["first"], ids["last"] + 1, size)
        return [Slice(number, len(starts), first, first + size - 1) for number, first in enumerate(starts)]

    def rows(self, step: str, /, **parameters: Any) -> list[Row]:
        with self._running(step, parameters) as select:
            return self.engine.fetch(select)

    def row(self, step: str, /, **parameters: Any) -> Row:
        return self.rows(step, **parameters)[0]

    def columns(self, relation: Sql, selected: Sql | None = None, *, blame: str = "source") -> list[Column]:
        try:
            return self.engine.describe(
                self.render("lib/relations.select", relation=relation, selected=selected)
            )
        except InputError as error:
            raise InputError(f"{blame}: {error}") from None

    def column(self, relation: Sql, name: str) -> Column:
        return next(column for column in self.columns(relation) if column.name == name)

    def drop(self, *tables: Sql | None) -> None:
        """Drop those of these that are our scratch tables."""
        for table in tables:
            if isinstance(table, Table) and table in self._tables:
                self.engine.drop_scratch(table)
                self._tables.remove(table)

    def has(self, table: Sql) -> bool:
        """One that was made in the caller's transaction goes if that is rolled back."""
        try:
            return table in self._tables and bool(self.columns(table))
        except InputError:
            return False

    def tables(self) -> list[Table]:
        return list(self._tables)

    def read_by(self, statement: str) -> list[Table]:
        return [table for table in self._tables if table in statement]

    def drop_all(self, keep: Iterable[Sql | None] = ()) -> None:
        kept = set(keep)
        self.drop(*(table for table in self._tables if table not in kept))

    def close(self) -> None:
        with self.turn, self.cleanup:
            self.drop_all()
            self.engine.close()
