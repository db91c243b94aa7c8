"""How a run with `time` stands to earlier ones: a new night, a retry, a backfill, or a night with no load."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import Any

from basketsql.results import PastRun
from basketsql.sources import Calendar, Day
from basketsql.workspace import Workspace

_DAYS_NAMED = 7
# After so many days with no basket, the days that tell what is usual are empty too.
_LONGEST_PAUSE = 31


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

    def last_sale(self) -> str | None:
        """No sale can lie in the future."""
        today = (Day.of(self.last_ended) + 1).text
        return max((day for day, baskets in self.by_day().items() if baskets and day <= today), default=None)


def _days_of(run: PastRun | None) -> Days | None:
    kept = run.summary.get("load", {}).get("days") if run else None
    return Days(**kept) if kept else None


def _reach(run: PastRun) -> str:
    """Its as_of, unless that lay so far beyond its sales that it must not hold up the real nights."""
    days = _days_of(run)
    if days and (sale := days.last_sale()):
        is_real = Day.of(str(run.as_of)) <= min(Day.of(sale) + _LONGEST_PAUSE, Day.of(days.last_ended) + 1)
        return str(run.as_of) if is_real else sale
    return run.as_of or ""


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
    def _published(self) -> PastRun | None:
        """An empty night has no as_of of its own."""
        return next(
            (
                run
                for run in self.runs
                if run.as_of or "load" not in run.summary or run.summary["load"]["rows"]
            ),
            None,
        )

    @cached_property
    def is_backfill(self) -> bool:
        return bool(self.as_of and self._published and self.as_of < _reach(self._published))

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

    def _stall(self, days: Days | None, *, is_given: bool, is_empty: bool) -> str | None:
        """What shows that no load has come, if anything does."""
        last, today = self._published, f"{datetime.now(UTC):%Y-%m-%d}"
        if last and not is_given and (self.is_backfill or any(run.finished_at < today for run in self.tries)):
            reached = f"the run of {last.finished_at[:10]} had reached {last.as_of}"
            return f"the source's last day is {self.as_of}, and {reached}"
        if is_empty and (self.as_of or (last and last.as_of)):
            return "there are no baskets"
        if days and not any(days.baskets[-_LONGEST_PAUSE - 1 :]):
            return f"the last basket was on {days.last_sale()}"
        return None

    def _thin_since(self, days: Days, thin: list[str]) -> list[str]:
        judged = before.last_ended if (before := _days_of(self.before)) else ""
        return [] if self.is_backfill else [day for day in thin if judged < day <= days.last_ended]

    def figures(
        self, workspace: Workspace, days: tuple[Days, list[str]] | None, *, is_given: bool, is_empty: bool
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
        if sign := self._stall(days[0] if days else None, is_given=is_given, is_empty=is_empty):
            figures["is_stalled"] = True
            workspace.warn(f"no load has come: {sign}")
        if self.is_backfill and self._published:
            figures["is_backfill"] = True
            workspace.warn(
                f"this is a backfill: as_of {self.as_of} is before the published {self._published.as_of}, "
                f"so the run is recorded, but the published tables stay as they are; "
                f"to replace them, run once without time"
            )
        return figures
