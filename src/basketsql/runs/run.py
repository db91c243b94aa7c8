"""The life of one run: connect, read, work, publish, and leave nothing behind whatever happens."""

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

from basketsql.core import Overview, take_overview
from basketsql.declarations import Command, ResultTable, RunOptions
from basketsql.errors import without_passwords
from basketsql.publishing import Destination, Load, Namesakes, Night, check_drop, measure, read_days
from basketsql.results import Listing, OnDemand, PastRun
from basketsql.runs.live import Live
from basketsql.runs.result import Result, result_class
from basketsql.sources import Layout
from basketsql.workspace import Appended, Column, Sql, Workspace, log

Given = TypeVar("Given", bound=RunOptions)


class Run(Generic[Given]):
    def __init__(self, command: Command, workspace: Workspace, source: Any, db: Any, options: Given) -> None:
        """Refuses now, before any work, if the command's tables could not be published."""
        self.workspace, self.source, self.options = workspace, source, options
        self._command, self._db, self._started = command, db, time.perf_counter()
        named = os.fspath(source) if isinstance(source, str | os.PathLike) else type(source).__name__
        # How the run was asked for, as NAME_runs keeps it.
        self.record = {"command": command.name, "source": without_passwords(named), **options.as_json()}
        kinds = command.tables_under(self.record).values()
        self._destination = Destination(workspace, options.into, kinds) if options.into else None
        self._earlier_runs = self.published.runs(command.name) if self.published else []

    @property
    def published(self) -> Namesakes | None:
        """What earlier runs left under the name that this one will publish."""
        return self._destination.existing if self._destination else None

    @property
    def night(self) -> Night:
        """Known once the source has been looked over."""
        return Night(self.workspace.notes.get("as_of"), self._earlier_runs)

    @contextmanager
    def reading(self) -> Iterator[Callable[..., Overview]]:
        """The source stays as it is inside. Hand its layout to the function that this gives."""
        workspace = self.workspace
        with workspace.engine.transaction(), ExitStack() as tuning:

            def look_over(layout: Layout, *, exact: bool = False, is_guarded: bool = True) -> Overview:
                tuning.enter_context(workspace.engine.tuned())
                overview = take_overview(workspace, layout, self.options, exact=exact)
                size = self._command.size
                log.info(
                    "read %s rows of %s %s",
                    f"{overview.rows:,}",
                    f"{overview.baskets:,}",
                    size.removeprefix("total_"),
                )
                days = read_days(workspace, layout.calendar) if layout.calendar and is_guarded else None
                if self._destination:
                    load = measure(workspace, layout, overview, self.record, days and days[0])
                    workspace.notes["load"] = vars(load)
                if is_guarded:
                    self.check_drop({size: overview.baskets})
                workspace.notes |= self.night.figures(
                    workspace, days, is_given="as_of" in self.record, is_empty=not overview.baskets
                )
                return overview

            yield look_over
        workspace.cleanup.close()

    def check_drop(self, sizes: Mapping[str, int]) -> None:
        """Refuse now if the load, or these figures of the summary, have fallen too far since the last run."""
        # If the source's own last day has gone back, nobody may have asked for a backfill.
        if self.published and not (self.night.is_backfill and "as_of" in self.record):
            load = Load(**self.workspace.notes["load"])
            check_drop(
                self._earlier_runs, self.record, sizes, load, self.options.max_drop, self.workspace.warn
            )

    def expect(
        self, layout: Layout, overview: Overview, by: Sequence[str] = (), customer: Column | None = None
    ) -> None:
        """Refuse now if the published tables could not take the types that the source has shown."""
        if self._destination:
            stored = {column.name: column for column in self.workspace.columns(overview.counts)}
            segments = {name: stored[f"segment_{place}"] for place, name in enumerate(by, 1)}
            self._destination.expect(
                self.record,
                segments,
                {"item": stored["item"], "value": layout.value_column, "customer": customer},
            )

    def publish(
        self,
        tables: Mapping[ResultTable, Listing | OnDemand],
        figures: dict[str, Any],
        additions: Mapping[ResultTable, Callable[[str], Appended]] | None = None,
    ) -> dict[str, Any]:
        """Store the tables, if `into` asks for that, and return the run's summary."""
        workspace = self.workspace
        summary = {"run_id": workspace.run_id, **figures, **workspace.notes, "warnings": workspace.warnings}
        summary["seconds"] = round(time.perf_counter() - self._started, 3)
        if self._destination:
            selects = {
                kind: (each.make() if isinstance(each, OnDemand) else each).select
                for kind, each in tables.items()
                if not self.night.is_backfill
            }
            self._destination.publish(selects, self.record, summary, additions or {})
            log.info("published as %s_*", self.options.into)
        return summary

    def finish(
        self,
        tables: Mapping[ResultTable, Sql | Listing | OnDemand],
        figures: dict[str, Any],
        additions: Mapping[ResultTable, Callable[[str], Appended]] | None = None,
    ) -> Result:
        workspace = self.workspace
        listings = {
            kind: Listing.of(workspace, kind, each) if isinstance(each, Sql) else each
            for kind, each in tables.items()
        }
        summary = self.publish(listings, figures, additions)
        read = " ".join(each.table if isinstance(each, Listing) else each.reads for each in listings.values())
        workspace.drop_all(keep=workspace.read_by(read))
        run = PastRun(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}", self.record, summary)
        return result_class(self._command)(
            Live(workspace, "this result", self._db, [self._command], list(listings), listings, run)
        )
