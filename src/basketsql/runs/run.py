"""The life of one run: connect, work, publish, and leave nothing behind whatever happens."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from basketsql.engines import connect
from basketsql.engines.base import Column
from basketsql.engines.turns import turn_at
from basketsql.errors import without_passwords
from basketsql.options.common import EngineOptions, RunOptions
from basketsql.results.columns import Follows
from basketsql.results.listing import Listing
from basketsql.results.on_demand import Listings, OnDemand
from basketsql.results.result import Result
from basketsql.runs.workspace import Workspace, log
from basketsql.sources.files import formats
from basketsql.storage.drops import Load, check_drop
from basketsql.storage.history import History
from basketsql.storage.ownership import Namesakes
from basketsql.storage.publishing import Destination

Kind = TypeVar("Kind", bound=Result)


@contextmanager
def connected(
    db: Any, settings: EngineOptions, *, write: bool = False, create: bool = False
) -> Iterator[Workspace]:
    """A workspace whose tables are dropped, and whose connection is closed, if the work fails."""
    with turn_at(db) as turn:
        engine = connect(db, settings, write=write, create=create)
        workspace = Workspace(engine, turn)
        try:
            for warning in settings.warnings():
                workspace.warn(warning)
            with workspace.cleanup:
                yield workspace
        except BaseException:
            workspace.drop_all()
            engine.release(failed=True)
            engine.close()
            raise
        engine.release(failed=False)


@dataclass
class Run:
    workspace: Workspace
    db: Any
    options: RunOptions
    # How the run was asked for, as NAME_runs keeps it.
    record: dict[str, Any]
    started: float = field(default_factory=time.perf_counter)
    _destination: Destination | None = None

    def reserve(self, suffixes: Iterable[str]) -> None:
        """Refuse now, before any mining, if these tables could not be published."""
        if self.options.into:
            self._destination = Destination(self.workspace, self.options.into, suffixes)

    @property
    def published(self) -> Namesakes | None:
        """What earlier runs left under the name that this one will publish."""
        return self._destination.existing if self._destination else None

    def check_drop(self, load: Load | None, **sizes: int) -> None:
        """Refuse now if the load, or these figures of the summary, have fallen too far since the last run."""
        if self.published and load:
            runs = self.published.runs(self.record["command"])
            check_drop(runs, self.record, sizes, load, self.options.max_drop, self.workspace.warn)
            self.workspace.notes["load"] = vars(load)

    def expect(self, types: Mapping[Follows, Column], segments: Mapping[str, Column] | None = None) -> None:
        """The same again, once the source has shown what types the tables will have."""
        if self._destination:
            self._destination.expect(self.record, segments or {}, types)

    def finish(
        self,
        kind: type[Kind],
        listings: Mapping[str, Listing | OnDemand],
        figures: dict[str, Any],
        also: Iterable[Listing] = (),
        history: History | None = None,
    ) -> Kind:
        """Publish those of the listings, and of `also`, whose names were reserved."""
        workspace = self.workspace
        summary = {"run_id": workspace.run_id, **figures, **workspace.notes, "warnings": workspace.warnings}
        summary["seconds"] = round(time.perf_counter() - self.started, 3)
        if self._destination:
            tables = {
                each.suffix: each.select
                for each in (*listings.values(), *also)
                if isinstance(each, Listing) and each.suffix in self._destination.suffixes
            }
            self._destination.publish(tables, self.record, summary, history)
            log.info("published as %s_*", self.options.into)
        kept = Listings(listings)
        workspace.drop_all(keep=[table for table in workspace.tables() if kept.need(table)])
        return kind(workspace, self.db, kept, self.record, summary)


@contextmanager
def running(
    command: str, source: Any, db: Any, options: RunOptions, *, create: bool = False
) -> Iterator[Run]:
    if db is None and type(source).__module__.startswith("pyspark"):
        db = getattr(source, "sparkSession", None)
    named = os.fspath(source) if isinstance(source, str | os.PathLike) else type(source).__name__
    write = options.into is not None
    with connected(
        db, options, write=write, create=write and (create or formats.is_file(source))
    ) as workspace:
        yield Run(
            workspace,
            db,
            options,
            {"command": command, "source": without_passwords(named), **options.as_json()},
        )
