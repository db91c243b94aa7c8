"""The days that a run covers."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from basketsql.declarations import values
from basketsql.workspace import Table


@dataclass(frozen=True, order=True)
class Day:
    """Numbered as in sql/sources/time/days.sql."""

    number: int

    @classmethod
    def of(cls, day: date | str) -> "Day":
        return cls((date.fromisoformat(day) if isinstance(day, str) else day).toordinal() - 1)

    @property
    def date(self) -> date:
        return date.fromordinal(min(max(self.number + 1, 1), date.max.toordinal()))

    @property
    def text(self) -> str:
        return self.date.isoformat()

    def __add__(self, days: int) -> "Day":
        return Day(self.number + days)


def window_start(as_of: Day, window: str) -> Day:
    """Counted back from the day after, so that a month which ends on the 30th of April starts on the 1st."""
    months, days = values.months_and_days(window)
    end = (as_of + 1).date
    year, month = divmod(max(12, 12 * end.year + end.month - 1 - months), 12)
    return Day.of(date(year, month + 1, min(end.day, monthrange(year, month + 1)[1]))) + -days


@dataclass(frozen=True)
class Calendar:
    # The name of the time column.
    column: str
    first: Day
    as_of: Day
    window_start: Day | None
    # The clock's own day, whose sales may still be coming in.
    today: Day
    # Whether the source goes back past the window's start.
    is_cut_by_window: bool
    # See time/days.counted.
    days: Table

    @property
    def length(self) -> int:
        return self.as_of.number - self.first.number + 1
