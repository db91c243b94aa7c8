"""Selects a source's rows by `time`, `window` and `as_of`."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from basketsql.declarations import DatedOptions
from basketsql.errors import InputError
from basketsql.sources.calendar import Calendar, Day, window_start
from basketsql.sources.source import Source, Term
from basketsql.workspace import Column, Row, Sql, Table, Workspace

_DAY = Column("", Sql("INTEGER"), "integer")
# Days that are read on either side of a window, to see whether its baskets reach beyond it.
_MARGIN = 7
# So many days tell what is usual for a weekday, and where a source that is up to date ends.
_RECENT = 42


def _time(source: Source, text: str) -> Term:
    time = source.term("time", text)
    if time.column.kind not in ("date", "timestamp", "text"):
        remedy = "add its date" if time.column.type.upper() == "TIME" else "give an expression that makes one"
        if source.is_file and time.column.is_number:
            remedy = f"for 20240331 give date_format %Y%m%d, and {source.about_serial_dates(time.column)}"
        raise InputError(f"time must be a date or timestamp, but {text} is {time.column.type}; {remedy}")
    return time


def dates_of(workspace: Workspace, rows: Sql, day: Sql, where: Sql | None = None) -> list[str] | None:
    """The first and last day, as a summary keeps them."""
    span = workspace.row("time/days.span", rows=rows, day=day, where=where)
    return None if span["first"] is None else [Day(number).text for number in span.values()]


class Dating:
    """With no `time`, it selects the rows and does nothing else."""

    def __init__(self, source: Source, options: DatedOptions) -> None:
        self._source, self._options = source, options
        self.calendar: Calendar | None = None
        # For the rows to select.
        self.terms: dict[Sql, Term] = {}
        source.workspace.notes["as_of"] = options.as_of
        if options.time:
            time = _time(source, options.time)
            day = source.workspace.render("time/days.of_time", time=time)
            self.terms[Sql("day_number")] = Term(replace(time.expression, sql=day), _DAY)
            self._workspace = source.workspace.knowing(time=time, day=day)
            self._name = time.expression.name or options.time
            self._is_text = time.column.kind == "text"
            self._today = Day.of(datetime.now(UTC if time.column.is_zoned else None).date())

    def selected(self, terms: Mapping[Sql, Term], keys: list[Sql], **choices: Any) -> Sql:
        """`keys` name the terms that make a basket. With none, each row stands alone."""
        source, options, terms = self._source, self._options, {**terms, **self.terms}
        if not self.terms:
            return source.selected(terms, options, **choices)
        if options.window or self._is_text:
            source.make_rereadable()
        self._workspace = self._workspace.knowing(
            relation=source.relation,
            where=source.predicate("where", options.where),
            segments=[name for name in terms if name.startswith("segment_")],
            keys=keys,
        )
        for cell in self._ask("time/days.unreadable") if self._is_text else ():
            raise InputError(
                f"time: {cell['written'][:40]!r} cannot be read as a date such as 2024-03-31; mend it, or "
                f"give {'date_format' if source.is_file else 'an expression that reads it'}"
            )
        as_of = Day.of(options.as_of) if options.as_of else self._last_day_of_source()
        start = window_start(as_of, options.window) if as_of and options.window else None
        read_from = min(start + -_MARGIN, as_of + -_RECENT) if as_of and start else Day(0)
        if as_of and start:
            source.span = self._between(read_from, as_of + _MARGIN)
        rows, baskets, totals = self._read(terms, choices)
        # Where looking costs a read of the whole table, it takes a long basket to make us look.
        if keys and source.span and (totals["longest"] > 1 or source.workspace.engine.scans_keys_cheaply):
            reaching = self._workspace.render(
                "time/baskets.reaching", keys=[terms[key] for key in keys], span=source.span
            )
            if self._ask("time/baskets.cut_off", span=source.span, reaching=reaching):
                source.workspace.drop(rows, baskets)
                source.span = reaching
                rows, baskets, totals = self._read(terms, choices)
        return self._cut(rows, baskets, totals, as_of, start, read_from)

    def _ask(self, step: str, **parameters: Any) -> list[Row]:
        with self._workspace.engine.as_the_user():
            return self._workspace.rows(step, **parameters)

    def _between(self, first: Day, last: Day) -> Sql:
        return self._workspace.render("time/days.between", first=first, last=last)

    def _read(self, terms: Mapping[Sql, Term], choices: Mapping[str, Any]) -> tuple[Sql, Table, Row]:
        rows = self._source.selected(terms, self._options, **choices)
        baskets = self._workspace.table("time/baskets.dated", rows=rows)
        return rows, baskets, self._workspace.row("time/baskets.totals", baskets=baskets)

    def _last_day(self, dated: Sql, fewest_days: int = 1) -> Row | None:
        found = self._ask("time/days.last", dated=dated, today=self._today.number)
        if not found or found[0]["days"] < fewest_days:
            return None
        if found[0]["next_day"]:
            stray, last = (Day(found[0][name]).text for name in ("next_day", "day_number"))
            self._workspace.warn(
                f"a few dates, such as {stray}, lie far past the rest, and their baskets are left out; "
                f"the last day is taken to be {last}, unless you give as_of"
            )
        return found[0]

    def _last_day_of_source(self) -> Day | None:
        """Only a window needs it before the rows are read. Recent days are tried first, to spare the rest."""
        recent = self._between(self._today + -_RECENT, Day.of("9999-12-31"))
        for span, fewest_days in ((recent, 7), (None, 1)) if self._options.window else ():
            if last := self._last_day(
                self._workspace.subquery("time/days.of_source", span=span), fewest_days
            ):
                return Day(last["day_number"])
        return None

    def _cut(
        self, rows: Sql, baskets: Table, totals: Row, as_of: Day | None, start: Day | None, read_from: Day
    ) -> Sql:
        workspace, options = self._workspace, self._options
        is_cut = is_bounded = bool(options.window or options.as_of)
        if not is_bounded and (last := self._last_day(baskets)):
            as_of, is_cut = Day(last["day_number"]), bool(last["next_day"])
        if totals["undated"]:
            fate = "are left out" if is_bounded else "count, but on no day"
            workspace.warn(f"baskets with no time, which {fate}: {totals['undated']:,}")
        if as_of:
            workspace.notes["as_of"] = as_of.text
            self.calendar = self._calendar(baskets, as_of, start, read_from)
            workspace.notes["dates"] = [self.calendar.first.text, as_of.text]
        elif baskets.rows:
            raise InputError(f"time: {options.time} is NULL on every row")
        bounds = {"first": start and start.number, "last": as_of.number if as_of and is_cut else None}
        known = {"baskets": baskets if totals["mixed"] else None, "keeps_undated": not is_bounded, **bounds}
        return workspace.subquery("time/baskets.within", rows=rows, **known)

    def _calendar(self, baskets: Table, as_of: Day, start: Day | None, read_from: Day) -> Calendar:
        span = self._workspace.row("time/days.first", baskets=baskets, last=as_of.number)
        earliest, latest = (as_of if day is None else Day(day) for day in span.values())
        # It would make a backfill of every night until then.
        if as_of > max(latest, self._today) + 31:
            raise InputError(f"as_of is {as_of.text}, which is long after today and the last basket")
        first = max(earliest, start or earliest)
        bounds = {
            "earliest": max(earliest, read_from).number,
            "first": first.number,
            "last": as_of.number,
        }
        days = self._workspace.table("time/days.counted", baskets=baskets, **bounds)
        return Calendar(self._name, first, as_of, start, self._today, earliest < first, days)
