"""Checks of `time`, `window` and `allow_for` by brute force, which every engine must pass."""

import math
import random
from collections import Counter, defaultdict
from datetime import UTC, date, datetime, timedelta, timezone

import pyarrow
import pytest

import basketsql
from tests.core.findings.oracle import Judge, assert_figures_agree, assert_findings_agree, rows_with_patterns
from tests.helpers import records

LONG = {"basket": "basket", "item": "item"}
START = datetime(2024, 1, 3, tzinfo=UTC)


def timed_rows(rng, baskets=300, days=120, longest=timedelta(hours=3)):
    """Baskets that cross midnight, or whose later rows have no time, or that have none at all."""
    rows = []
    for basket in range(baskets):
        opened = START + timedelta(days=rng.randrange(days), hours=rng.choice([0, 1, 12, 22, 23]))
        is_undated, has_gaps = rng.random() < 0.03, rng.random() < 0.1
        for place, item in enumerate(rng.sample("abcde", rng.randint(1, 4))):
            time = opened + longest * rng.randint(0, bool(place))
            rows.append(
                {"basket": basket, "item": item, "at": None if is_undated or (place and has_gaps) else time}
            )
    rng.shuffle(rows)
    return rows


def as_text(rows):
    """`plain` is in UTC, and `zoned` is the same moment in some other zone."""
    zones = [timezone(timedelta(hours=hours)) for hours in (-8, 0, 5.5)]
    return pyarrow.Table.from_pylist(
        [
            {
                "basket": row["basket"],
                "item": row["item"],
                "plain": row["at"] and f"{row['at']:%Y-%m-%d %H:%M:%S}",
                "zoned": row["at"] and row["at"].astimezone(zones[place % 3]).isoformat(),
            }
            for place, row in enumerate(rows)
        ]
    )


def days_of(rows):
    times = defaultdict(list)
    for row in rows:
        times[row["basket"]] += [row["at"].date()] if row["at"] else []
    return {basket: min(own, default=None) for basket, own in times.items()}


def check_window(source, db, rows, time, as_of, length):
    last = as_of or max(row["at"] for row in rows if row["at"]).date()
    kept = {basket: day for basket, day in days_of(rows).items() if day and 0 <= (last - day).days < length}
    options = {"time": time, "window": f"{length} days", "as_of": as_of, "max_length": 1, "min_count": 1}
    with basketsql.mine(source, db=db, **LONG, **options, rules=False) as result:
        assert (result.summary["baskets"], result.summary["as_of"]) == (len(kept), str(last))
        counts = {row["item"]: row["count"] for row in records(result.items)}
        assert counts == Counter(row["item"] for row in rows if row["basket"] in kept)
        days = {row["day"]: row["baskets"] for row in records(result.days)}
    assert Counter(days) == Counter(kept.values())
    assert (len(days), max(days)) == (length, last)


def placed_rows(rng, days):
    """Rows with patterns, in which x and y are only launched together, and v and w only share a store."""
    rows, places = rows_with_patterns(rng, 900), {}
    for row in {row["basket"]: row for row in rows}.values():
        # Some weeks and stores are large, and some are small.
        day, store = int(days * rng.random() ** 3), rng.choice(["north"] * 18 + ["south"] * 8 + ["hut", None])
        places[row["basket"]] = {
            "day": None if rng.random() < 0.02 else str(date(2024, 1, 3) + timedelta(day)),
            "store": store,
        }
        offered = "xy" * (day < days // 50 + 1) + "vw" * (store == "south")
        rows += [{**row, "item": item, "aisle": None} for item in offered if rng.random() < 0.9]
    return [{**row, **places[row["basket"]]} for row in rows]


def _check_seasons(findings, judge):
    for row in findings:
        segment = judge.segments[row.get("shop")]
        mondays = {basket: day - timedelta(day.weekday()) for basket, day in segment.days.items() if day}
        own = [mondays[basket] for basket in segment.holders(row["items"]) if basket in mondays]

        def share(start, weeks):
            return sum(0 <= (week - start).days < 28 for week in weeks) / len(weeks)

        start = max(sorted(set(own)), key=lambda week, own=own: share(week, own))
        peak, usual = share(start, own), share(start, mondays.values())
        assert (row["peak_start"], row["peak_share"]) == (start, pytest.approx(peak))
        proof = len(own) * sum(p * math.log(p / q) for p, q in ((peak, usual), (1 - peak, 1 - usual)) if p)
        is_seasonal = peak > 3 * usual and proof >= math.log(len(findings) * (judge.span // 7) / 0.05)
        assert row["is_seasonal"] == (is_seasonal if judge.span >= 182 else None)


def check_expected(seed, db, load, days=200, **more):
    rows = placed_rows(random.Random(seed), days)
    options = {
        "min_count": 25,
        "max_length": 3,
        "min_confidence": 0,
        "time": "day",
        "allow_for": "store",
        **more,
    }
    table = load(pyarrow.Table.from_pylist(rows))
    with basketsql.mine(table, db=db, **LONG, **options) as result:
        is_plain = more.keys() <= {"by", "measures"}
        (assert_findings_agree if is_plain else assert_figures_agree)(result, rows, options)
        findings = records(result.findings)
    _check_seasons(findings, Judge(rows, **options))
    assert findings
    return table, result.summary, findings
