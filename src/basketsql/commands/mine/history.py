"""NAME_history, to which each run adds its findings. No column is ever dropped, or changes its type."""

from collections.abc import Mapping, Sequence

from basketsql.commands.mine.tables import HISTORY
from basketsql.publishing import Namesakes, Night
from basketsql.results import by_night
from basketsql.workspace import Appended, Column, Sql, Table, Workspace


def place_for(stored: Mapping[str, Column], name: str, new: Column) -> tuple[str, Column | None]:
    """A `by` column's name in the history, and its type if it must become text to fit there."""
    old = stored.get(name.lower())
    if old is None or old.type == new.type:
        return (old.name if old else name), None
    while old and old.kind != "text":
        name += "_text"
        old = stored.get(name.lower())
    return (old.name if old else name), new


class History:
    def __init__(
        self,
        workspace: Workspace,
        published: Namesakes,
        findings: Table,
        by: Sequence[str],
        night: Night,
        keep: int,
    ) -> None:
        self._workspace = workspace
        self.table = published.tables[HISTORY].sql if HISTORY in published.tables else None
        # This run's rows, once they are judged.
        self.rows: Sql = findings
        self._as_of = night.as_of
        self._nights = [
            run for run in by_night(published.every_run("mine")) if not run.as_of or run.as_of != night.as_of
        ]
        # A backfill takes no later night's place.
        later = sum((run.as_of or "") > (night.as_of or "") for run in self._nights) * night.is_backfill
        self._earlier_runs = keep - (bool(findings.rows) and later < keep)
        self._old = {each.name.lower(): each for each in published.columns(HISTORY)}
        own = {column.name: column for column in workspace.columns(findings)}
        names = HISTORY.segment_names(by, {})
        self._segments = [place_for(self._old, name, own[f"segment_{n}"]) for n, name in enumerate(names, 1)]

    def stored_segments(self) -> list[tuple[str, Column]]:
        """Where a run with these `by` columns has left their values."""
        return [(name, self._old[name.lower()]) for name, _ in self._segments if name.lower() in self._old]

    def addition(self, finished_at: str) -> Appended:
        workspace = self._workspace
        select = workspace.render(
            "mine/history.rows",
            judged=self.rows,
            segments=self._segments,
            run_id=workspace.run_id,
            finished_at=finished_at,
            as_of=self._as_of,
        )
        if not self.table:
            return Appended(select)
        # Runs that a retry has replaced are the first to go.
        places = {run.summary["run_id"]: place for place, run in enumerate(self._nights)}
        stored = [row["run_id"] for row in workspace.rows("mine/history.runs", history=self.table)]
        ids = sorted(stored, key=lambda run_id: places.get(run_id, len(places)))[self._earlier_runs :]
        return Appended(select, workspace.render("mine/history.of_runs", ids=ids) if ids else None)
