"""What `time` and `allow_for` explain away, what they keep, how nights go, and what it all costs."""

from datetime import date, timedelta
from statistics import median
from time import perf_counter

import duckdb
import numpy

import basketsql
from benchmarks import data
from benchmarks.findings import LONG, SHUFFLES, OtherHalf
from benchmarks.racing import print_table

_JOURNEY = {"basket": "basket_id", "time": "transaction_timestamp"}
_LEVELS = {"types": "product_type", "products": "product_id"}
_ITEMS, _BASKETS = 200, 20_000
_SHUFFLED_WEEKS = """
    WITH baskets AS MATERIALIZED (
        SELECT basket_id, min(transaction_timestamp) AS at, row_number() OVER (ORDER BY basket_id) AS own,
            row_number() OVER (ORDER BY hash(basket_id)) AS other
        FROM journey GROUP BY 1
    )
    SELECT journey.* REPLACE (b.at AS transaction_timestamp)
    FROM journey JOIN baskets AS a USING (basket_id) JOIN baskets AS b ON b.other = a.own"""


def _shop(seed, cause, stores):
    """A year's baskets. Ten items share a launch, a region or a promotion; only 0 and 1 are linked."""
    rng = numpy.random.default_rng(seed)
    day, store = rng.integers(364, size=_BASKETS), rng.integers(stores, size=_BASKETS)
    pull = numpy.tile(1 / (5 + rng.permutation(_ITEMS)), (_BASKETS, 1))
    boost = {
        "launch": 4 * (day >= rng.integers(200, 300)),
        "regional ranges": 4 * (store < stores / 2),
        "promotion": 1 + 9 * numpy.isin(day // 7, rng.choice(52, 6, replace=False)),
    }[cause]
    pull[:, -10:] = 0.03 * boost[:, None]
    sizes = rng.lognormal(1.6, 0.7, _BASKETS)[:, None]
    held = rng.random(pull.shape) < 1 - numpy.exp(-sizes * pull / pull.sum(axis=1, keepdims=True))
    held[rng.random(_BASKETS) < 0.01, :2] = True
    basket, item = held.nonzero()
    dates = (numpy.datetime64("2024-01-01") + day[basket]).astype("datetime64[us]")
    return {"basket": basket, "item": item, "day": dates, "store": store[basket]}


def _found(source, con, **options):
    with basketsql.mine(source, db=con, **options) as result:
        return [tuple(items) for (items,) in result.findings.select("items").fetchall()]


def dates_explain():
    rows = []
    for cause, stores in (("launch", 2), ("regional ranges", 2), ("regional ranges", 100), ("promotion", 2)):
        false, false_allowing, real = 0, 0, 0
        for seed in range(SHUFFLES):
            with duckdb.connect() as con:
                con.register("made", _shop(seed, cause, stores))
                con.execute("CREATE TABLE t AS FROM made")
                plain = _found("t", con, **LONG, min_count=20, max_length=3)
                allowing = _found("t", con, **LONG, min_count=20, max_length=3, time="day", allow_for="store")
            false += any(items != (0, 1) for items in plain)
            false_allowing += any(items != (0, 1) for items in allowing)
            real += (0, 1) in allowing
        rows.append([f"{cause}, {stores} stores", false, false_allowing, real])
    header = ["runs with a false finding", "with `time` and `allow_for`", "real link found"]
    print_table(f"Generated shops, {SHUFFLES} of each", ["", *header], rows)


def dates_keep():
    data.prepare("journey")
    rows = []
    with data.connect() as con:
        for name, item in _LEVELS.items():
            later = f"SELECT DISTINCT basket_id, {item} FROM journey WHERE week > 26 AND {item} IS NOT NULL"
            other, given = OtherHalf(con.sql(later).fetchall()), {"item": item, "basket": "basket_id"}
            runs = [{}, _JOURNEY, {**_JOURNEY, "allow_for": "store_id"}]
            first = [_found("journey", con, **given | run, where="week <= 26") for run in runs]
            plain = set(_found("journey", con, **given))
            kept = plain & set(_found(_SHUFFLED_WEEKS, con, **given | _JOURNEY))
            holding = [f"{sum(map(other.holds, found[:100]))} of {len(found):,}" for found in first]
            rows.append([name, *holding, f"{len(kept) / len(plain):.1%}"])
        header = ["top 100 that hold", "with `time`", "and the store", "kept, with shuffled weeks"]
        print_table("The journey's first half-year, checked on its second", ["", *header], rows)
        with basketsql.mine("journey", db=con, **_JOURNEY, item="product_type") as result:
            pairs = (
                "SEASONAL.*SEASONAL CANDY BAGS",
                "CRANBERRY SAUCE",
                "PIES: PUMPKIN",
                "^FROSTING => LAYER CAKE",
            )
            named = f"regexp_matches(rule, '{'|'.join(pairs)}')"
            seasons = result.findings.filter(named).select(
                "rule, peak_start, round(peak_share, 2), is_seasonal"
            )
            print_table("Seasons", ["finding", "peak_start", "peak_share", "is_seasonal"], seasons.fetchall())


def _night(con, last):
    options = {"item": "product_type", "window": "90 days", "min_count": 50, "max_length": 2}
    try:
        with basketsql.mine(
            "mart.sales", db=con, **_JOURNEY, **options, as_of=last, into="mart.main.a"
        ) as result:
            return result.summary["thin_days"]
    except basketsql.InputError as error:
        return [f"refused: {str(error).partition(', which')[0]}"]


def dates_nights():
    data.prepare("journey")
    with data.connect() as con:
        con.execute("ATTACH ':memory:' AS mart (READ_WRITE); CREATE TABLE mart.sales AS FROM journey")
        told = [each for n in range(90) for each in _night(con, date(2017, 10, 1) + timedelta(n))]
        rows = [["90 nights from 1 October", ", ".join(told) or "nothing"]]
        day = "CAST(transaction_timestamp AS DATE)"
        for name, lost in {
            "two thirds of the last day missing": f"{day} = '2017-12-30' AND hash(basket_id) % 3 > 0",
            "an earlier week deleted": f"{day} BETWEEN '2017-11-06' AND '2017-11-12'",
        }.items():
            con.execute(f"DELETE FROM mart.sales WHERE {lost}")
            rows.append([name, ", ".join(_night(con, date(2017, 12, 30)))])
    print_table("Nights with a window of 90 days", ["", "thin days, and refusals"], rows)


def _times(name, *runs):
    """The median times of two runs, taking turns, and their ratio."""
    times = [[], []]
    for _ in range(3):
        for options, own in zip(runs, times, strict=True):
            started = perf_counter()
            basketsql.mine(**options).close()
            own.append(perf_counter() - started)
    plain, dated = map(median, times)
    return [name, f"{plain:.1f}", f"{dated:.1f}", f"{dated / plain:.2f}"]


def dates_cost():
    data.prepare("journey")
    decade, quarter, rows = data.WORK / "decade.parquet", data.WORK / "quarter.parquet", []
    with data.connect() as con:
        con.execute("ATTACH ':memory:' AS mart (READ_WRITE)")
        for name, item in _LEVELS.items():
            for into in (None, f"mart.main.{name}"):
                plain = {"source": "journey", "db": con, "basket": "basket_id", "item": item, "into": into}
                dated = plain | _JOURNEY | {"allow_for": "store_id"}
                rows.append(_times(f"{name}{', published' * bool(into)}: `time` and the store", plain, dated))
        con.execute(
            f"""COPY (
                SELECT hash(basket_id, range) AS basket_id, product_type,
                    transaction_timestamp - to_days(CAST(365 * range AS INT)) AS transaction_timestamp
                FROM journey, range(10) WHERE year(journey.transaction_timestamp) = 2017 ORDER BY 3
            ) TO '{decade}';
            COPY (FROM '{decade}' WHERE transaction_timestamp >= '2017-10-03') TO '{quarter}'"""
        )
    given = {**_JOURNEY, "item": "product_type"}
    alone, windowed = {"source": quarter, **given}, {"source": decade, **given, "window": "90 days"}
    rows.append(_times("90 days of ten years in Parquet", alone, windowed))
    print_table("What dates cost", ["", "without, s", "with, s", "ratio"], rows)
