"""What a run returns."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from basketsql.errors import Error, InputError
from basketsql.page.contents import gather
from basketsql.page.document import Page, chart_library, document
from basketsql.results.columns import main_table
from basketsql.results.leading import lead
from basketsql.results.listing import Listing
from basketsql.results.live import Live, resumed
from basketsql.results.mlxtend_frames import Frames, frames
from basketsql.results.notebook import as_html
from basketsql.results.screen import Screen, View, basis, first_screen
from basketsql.results.text import one_line
from basketsql.runs.workspace import Workspace
from basketsql.storage.ownership import PastRun

# Each engine has its own kind of table, and a `db` that is text does not say which until the run.
Relation: TypeAlias = Any

_NOTEBOOK_ROWS = 10


class Result:
    """A run's tables as relations, such as `rules` and `itemsets`, and its `summary`.

    The tables are temporary ones on the run's connection. They last until close(), which `with` calls.
    """

    def __init__(
        self,
        workspace: Workspace,
        db: Any,
        listings: Mapping[str, Listing],
        record: dict[str, Any],
        summary: dict[str, Any],
    ) -> None:
        self.summary = summary
        self.listings = listings
        self._workspace = workspace
        self._db = db
        self._run = PastRun(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}", record, summary)
        self._is_closed = False

    # A type checker that saw this would accept any name. It finds the tables in kinds.py.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Relation:
            if name not in vars(self).get("listings", ()):
                raise AttributeError(f"this result has no table {name!r}")
            self._check_open()
            with self._workspace.turn:
                return self._workspace.engine.relation(self.listings[name].select)

    def __dir__(self) -> list[str]:
        return ["close", "report", "summary", "to_mlxtend", *self.listings]

    def _check_open(self) -> None:
        if self._is_closed:
            raise InputError("this result is closed")

    def _counts(self) -> str:
        return ", ".join(f"{self.summary[name]:,} {name}" for name in self.listings if name in self.summary)

    def __repr__(self) -> str:
        return f"<basketsql.Result: {self._counts()}>"

    def _repr_html_(self) -> str:
        try:
            with self.reading() as reader:
                screen = first_screen(lead(reader), _NOTEBOOK_ROWS)
        except Error as error:
            screen = Screen([], [], [f"no rows to show: {one_line(str(error))}"])
        summary = (
            f"{self._run.options['command']}: {self._counts()}, in {self.summary['seconds']:,.2f} seconds"
        )
        return as_html(summary, self.summary["warnings"], screen)

    def view(self, table: str | None = None) -> View:
        """One of the tables as it is shown to people. Left out, it is the main one."""
        name = table or main_table(self._run.options["command"], self._run.options)
        return View(self.listings[name], name + basis(self.summary), self.listings.get("items"))

    @contextmanager
    def reading(self) -> Iterator[Live]:
        """The tables behind the same interface as published ones."""
        self._check_open()
        with resumed(self._workspace, self._db) as workspace:
            yield Live(workspace, self._db, self.listings, self._run)

    def to_mlxtend(self) -> Frames:
        """The itemsets and the rules of `mine` as pandas frames, with mlxtend's columns and frozensets."""
        with self.reading() as reader:
            return frames(reader.listing("itemsets"), reader.listing("rules"))

    def report(self) -> Page:
        """The report, which a notebook shows. `basketsql.report` writes it to a file."""
        charting = chart_library()
        with self.reading() as reader:
            return document(gather(reader), charting)

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
