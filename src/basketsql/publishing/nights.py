"""How a run with `time` stands to earlier ones: a new night, a retry, a backfill, or a night with no load."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import dropwhile, takewhile
from typing import Any

from basketsql.results import PastRun
from basketsql.sources import Calendar, Day
from basketsql.workspace import Workspace

_DAYS_NAMED = 7


@dataclass(frozen=True)
class Days:
    """The baskets of each day, as a summary keeps them. Dates are text, which sorts as they do."""

    column: str
    first: str
    window_start: str | None
    # Whether the source went back past the window's start.
    is_cut_by_window: bool
    # The last day that was over when the run was made.
    last_ended: str
    baskets: Sequence[int]

    def by_day(self) -> dict[str, int]:
        return {(Day.of(self.first) + place).text: count for place, count in enumerate(self.baskets)}


def read_days(workspace: Workspace, calendar: Calendar) -> tuple[Days, list[str]]:
    """With those that are thin."""
    rows = workspace.rows("publishing/load.days", days=calendar.days)
    start, last_ended = calendar.window_start, min(calendar.as_of, calendar.today + -1).text
    known = (
        calendar.column,
        calendar.first.text,
        start.text if start else None,
        calendar.is_cut_by_window,
        last_ended,
    )
    days = Days(*known, [row["baskets"] for row in rows])
    return days, [day for day, row in zip(days.by_day(), rows, strict=True) if row["is_thin"]]


@dataclass(frozen=True)
class Night:
    # None without `time`.
    as_of: str | None
    # The runs that replaced the tables, latest first.
    runs: Sequence[PastRun]

    @property
    def is_backfill(self) -> bool:
        return bool(self.as_of and self.runs and self.as_of < (self.runs[0].as_of or ""))

    @property
    def tries(self) -> list[PastRun]:
        """The earlier runs of this same night."""
        return list(takewhile(self._is_same, self.runs))

    @property
    def before(self) -> PastRun | None:
        """The last run of the night before."""
        return next(dropwhile(self._is_same, self.runs), None)

    def _is_same(self, run: PastRun) -> bool:
        return bool(self.as_of) and run.as_of == self.as_of

    def _is_stalled(self) -> bool:
        today = f"{datetime.now(UTC):%Y-%m-%d}"
        return self.is_backfill or any(run.finished_at < today for run in self.tries)

    def _thin_since(self, days: Days, thin: list[str]) -> list[str]:
        judged = ((self.before.summary.get("load", {}).get("days") if self.before else None) or {}).get(
            "last_ended", ""
        )
        return [] if self.is_backfill else [day for day in thin if judged < day <= days.last_ended]

    def figures(
        self, workspace: Workspace, days: tuple[Days, list[str]] | None, *, is_given: bool
    ) -> dict[str, Any]:
        """For the summary, with a warning for each that needs one. `is_given` is about `as_of`."""
        figures: dict[str, Any] = {}
        if days:
            figures["thin_days"] = thin = self._thin_since(*days)
            if thin:
                more = f", and {len(thin) - _DAYS_NAMED:,} earlier ones" * (len(thin) > _DAYS_NAMED)
                workspace.warn(
                    f"thin days, with under half the usual baskets for their weekday: "
                    f"{', '.join(thin[-_DAYS_NAMED:])}{more}"
                )
        if not is_given and self._is_stalled():
            figures["is_stalled"] = True
            workspace.warn(
                f"no load has come: the source's last day is {self.as_of}, "
                f"and the run of {self.runs[0].finished_at[:10]} had reached {self.runs[0].as_of}"
            )
        if self.is_backfill:
            figures["is_backfill"] = True
            workspace.warn(
                f"this is a backfill: as_of {self.as_of} is before the published {self.runs[0].as_of}, "
                f"so it is only added to the history, and the published tables stay as they are"
            )
        return figures
