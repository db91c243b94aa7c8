"""The load guard: keeps a partial load from being published over a good result."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, takewhile
from typing import Any

from basketsql.errors import InputError
from basketsql.publishing.load import MOST_SEGMENTS, Load, Segment
from basketsql.publishing.nights import Days
from basketsql.results import PastRun

_LARGE_SHARE = Fraction(1, 10)
_SEGMENTS_NAMED = 3
_FEWEST_IN_A_DAY = 20
# These decide what a basket, an item or a segment is. Runs that differ in one count different things.
_WHAT_IS_COUNTED = {"basket", "item", "by", "layout", "split", "drop", "window"}


def _named(segment: Segment) -> str:
    return ", ".join(f"{name}={'NULL' if value is None else value}" for name, value in segment)


def _fall(what: str, before: int, now: int) -> str:
    return f"{what} fell by {1 - now / before:.0%}, from {before:,} in the last run to {now:,}"


def _has_shrunk(segment: Segment, past: Sequence[Counter[Segment]]) -> bool:
    sizes = takewhile(bool, (run[segment] for run in past))
    return any(later < earlier for later, earlier in pairwise(sizes))


def _made_up(fallen: Sequence[Segment], now: Counter[Segment], past: Sequence[Counter[Segment]]) -> int:
    """What came in these segments' place. As a window leaves one month, it opens or fills another."""
    # A failed join also makes a new segment.
    grown = {each: size for each, size in (now - past[0]).items() if None not in dict(each).values()}
    is_moving = any(not past[0][each] for each in grown) or all(_has_shrunk(each, past) for each in fallen)
    return sum(size for each, size in grown.items() if is_moving and not _has_shrunk(each, past))


def _segment_falls(load: Load, past: Sequence[Load], kept: Fraction) -> Iterator[str]:
    """Each column is judged alone too: by store and month, no one segment of a missing store is large."""
    for columns in dict.fromkeys([*((name,) for name in load.by), tuple(load.by)] if load.by else []):
        for figure, what in ((-2, "baskets"), (-1, "rows that give an item")):
            now, last = load.grouped(columns, figure), past[0].grouped(columns, figure)
            large = _LARGE_SHARE * last.total()
            fallen = [each for each, size in last.items() if size >= large and now[each] < kept * size]
            if not fallen:
                continue
            made_up = _made_up(fallen, now, [each.grouped(columns, figure) for each in past])
            if made_up + sum(now[each] for each in fallen) < kept * sum(last[each] for each in fallen):
                yield _fall(f"the {what} of {_named(fallen[0])}", last[fallen[0]], now[fallen[0]])


def _day_falls(now: Days, last: Days, kept: Fraction) -> Iterator[str]:
    # A source may drop its oldest rows, even in the middle of a day; but not those of a window inside it.
    first = "" if last.is_cut_by_window and now.window_start else now.first
    before, after = last.by_day(), now.by_day()
    fallen = [
        day
        for day, baskets in before.items()
        if day > first
        and (now.window_start or "") <= day <= max(after)
        and baskets >= _FEWEST_IN_A_DAY
        and after.get(day, 0) < kept * baskets
    ]
    for day in fallen[:1]:
        others = f" (and those of {len(fallen) - 1:,} more, up to {fallen[-1]})" * (len(fallen) > 1)
        yield _fall(f"the baskets of {day}{others}", before[day], after.get(day, 0))


def _falls(sizes: Mapping[str, int], load: Load, runs: Sequence[PastRun], kept: Fraction) -> Iterator[str]:
    for name, now in sizes.items():
        before = next((run.summary[name] for run in runs if run.summary.get(name)), 0)
        if now < kept * before:
            yield _fall(name.removeprefix("total_"), before, now)
    past = [Load(**run.summary["load"]) for run in takewhile(lambda run: "load" in run.summary, runs)]
    if not past:
        return
    last = past[0]
    if load.item_rows < kept * last.item_rows:
        yield _fall("the rows that give an item", last.item_rows, load.item_rows)
    for name, now in load.filled.items():
        if now < kept * last.filled.get(name, 0):
            yield _fall(f"the rows with {name}", last.filled[name], now)
    # Where baskets are small, losing all their later lines loses every rule, and under half of the rows.
    lines = Fraction(last.rows, sum(runs[0].summary.get(name, 0) for name in sizes) or last.rows)
    if kept and load.rows == sum(sizes.values()) and lines > 1 + _LARGE_SHARE:
        yield f"the rows of a basket fell from {float(lines):.1f} in the last run to exactly 1"
    yield from _segment_falls(load, past, kept) if last.by == load.by else ()
    if load.days and last.days and load.days["column"] == last.days["column"]:
        yield from _day_falls(Days(**load.days), Days(**last.days), kept)


def _vanished(load: Load, run: PastRun) -> list[Segment]:
    if "load" not in run.summary or len(load.segments) == MOST_SEGMENTS:
        return []
    last = Load(**run.summary["load"])
    now, before = load.grouped(load.by, -2), last.grouped(load.by, -2)
    small = _LARGE_SHARE * before.total()
    return [each for each, size in before.items() if last.by == load.by and size < small and not now[each]]


def check_drop(
    runs: Sequence[PastRun],
    record: Mapping[str, Any],
    sizes: Mapping[str, int],
    load: Load,
    most: Fraction,
    warn: Callable[[str], None],
) -> None:
    """`sizes` are the figures of the summary that count the run's baskets or customers."""
    # An empty night, which allow_empty accepts, is nothing to measure the next by.
    runs = [run for run in runs if any(map(run.summary.get, sizes))]
    if not runs or (record.get("allow_empty") and not load.rows):
        return
    differing = sorted(_WHAT_IS_COUNTED.intersection(runs[0].differences(record)))
    fall = next(_falls(sizes, load, runs, 1 - most), None)
    if fall and not differing:
        raise InputError(
            f"{fall}, which is more than max_drop ({float(most) * 100:g}%) allows, so nothing was published; "
            f"check that the source is complete, or accept the fall by setting max_drop to 100% for one run"
        )
    if fall:
        warn(f"{fall}; that run had a different {differing[0]}, so this one is published")
    elif gone := _vanished(load, runs[0]):
        more = f"; and {len(gone) - _SEGMENTS_NAMED:,} more" if len(gone) > _SEGMENTS_NAMED else ""
        named = "; ".join(map(_named, gone[:_SEGMENTS_NAMED]))
        warn(f"segments of the last run that now have no baskets: {named}{more}")
