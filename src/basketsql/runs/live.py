"""Reads a result that is still open, from its temporary tables."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from basketsql.declarations import ResultTable
from basketsql.errors import InputError
from basketsql.results import Listing, OnDemand, PastRun, Reader
from basketsql.workspace import Sql, Workspace


@dataclass
class Live(Reader):
    listings: Mapping[ResultTable, Listing | OnDemand]
    run: PastRun

    def own(self, kind: ResultTable) -> Listing:
        """As the run made it."""
        listing = self.listings.get(kind) or self.listing(kind)
        if isinstance(listing, OnDemand):
            with self.workspace.engine.tuned():
                return listing.make()
        return listing

    def stored(self, kind: ResultTable) -> Sql:
        return self.own(kind).table

    def runs(self, command: str = "") -> list[PastRun]:
        return [self.latest_run(command)]

    def latest_run(self, command: str = "") -> PastRun:
        if command not in ("", self.commands[0].name):
            raise InputError(f"this needs a result of {command}, not one of {self.commands[0].name}")
        return self.run

    def snapshot(self, listing: Listing) -> Any:
        return self.workspace.engine.snapshot(listing.selecting(listing.columns()))


@contextmanager
def resumed(finished: Workspace) -> Iterator[Workspace]:
    """A workspace that sees a finished run's tables. Its own tables and warnings go when it does."""
    with finished.turn:
        finished.engine.resume()
        workspace = Workspace(finished.engine)
        workspace.warnings = []
        with workspace.cleanup:
            try:
                yield workspace
            finally:
                workspace.drop_all()
                workspace.engine.release(failed=False)
