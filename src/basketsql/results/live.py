"""Reads a result that is still open, from its temporary tables."""

import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import Any

from basketsql.engines import connect
from basketsql.engines.duck.engine import DuckDB
from basketsql.errors import InputError
from basketsql.options.common import EngineOptions
from basketsql.results.columns import TABLES, ending_of, tables_of
from basketsql.results.listing import Listing
from basketsql.results.reader import Reader
from basketsql.runs.workspace import Workspace
from basketsql.sqlgen.fragments import Sql
from basketsql.storage.ownership import PastRun


class Live(Reader):
    name = "result"

    def __init__(self, workspace: Workspace, db: Any, listings: Mapping[str, Listing], run: PastRun) -> None:
        self.workspace = workspace
        self.db = db
        self._listings = listings
        self._run = run
        self._command = run.options["command"]
        tables = tables_of(self._command).items()
        # Where two names share a layout, the first is the whole table.
        self._names = {suffix: name for name, suffix in reversed(tables) if name in listings}

    def has(self, suffix: str) -> bool:
        return suffix in self._names

    def table(self, suffix: str) -> Sql:
        if self.has(suffix):
            return self._listings[self._names[suffix]].table
        if suffix in TABLES:
            self.latest_run(TABLES[suffix].command)
        raise InputError(
            f"this result has no table {suffix!r}; it has {', '.join(sorted(map(ending_of, self._names)))}"
        )

    def latest_run(self, command: str = "") -> PastRun:
        if command not in ("", self._command):
            raise InputError(f"this needs a result of {command}, not one of {self._command}")
        return self._run

    def unchanging(self) -> AbstractContextManager[None]:
        return nullcontext()

    def snapshot(self, listing: Listing) -> Any:
        engine = self.workspace.engine
        if isinstance(engine, DuckDB):
            # On a connection of our own, the engine would leave the rows in a table with one fixed name.
            return DuckDB.snapshot(engine, listing.select)
        return super().snapshot(listing)


@contextmanager
def resumed(finished: Workspace, db: Any) -> Iterator[Workspace]:
    """A workspace that sees a finished run's tables. Its own tables and warnings go when it does."""
    with finished.turn:
        if isinstance(finished.engine, DuckDB) and not isinstance(db, str | os.PathLike | None):
            # The run gave the caller's settings back, so a new engine must put ours in place again.
            with closing(Workspace(connect(db, EngineOptions()))) as workspace:
                try:
                    yield workspace
                finally:
                    workspace.engine.release(failed=False)
            return
        workspace = Workspace(finished.engine)
        workspace.warnings = []
        with workspace.cleanup:
            try:
                yield workspace
            finally:
                workspace.drop_all()
                workspace.engine.release(failed=False)
