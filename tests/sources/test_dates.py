"""`time`, `window` and `as_of` pick whole baskets by their day."""

import logging
import random
from datetime import date, datetime, timedelta

import pyarrow
import pytest

import basketsql
from basketsql import InputError
from basketsql.engines.duck.engine import DuckDB
from tests.dated import as_text, check_window, days_of, timed_rows
from tests.helpers import awkward_connection, loader, mine_t, records, scratch_tables

TIMES = {
    "text": "plain",
    "text with a zone": "zoned",
    "date": "CAST(plain AS DATE)",
    "timestamp": "CAST(plain AS TIMESTAMP)",
    "nanoseconds": "CAST(plain AS TIMESTAMP_NS)",
    "zoned": "CAST(zoned AS TIMESTAMPTZ)",
}
QUICK = {"time": "day", "max_length": 1, "min_count": 1, "rules": False}


def store_days(con, *runs):
    """Each run is a first day, its number of days, and the baskets of each."""
    con.execute("CREATE OR REPLACE TABLE t (basket BIGINT, item TEXT, day DATE)")
    for place, (first, days, baskets) in enumerate(runs):
        con.execute(
            f"INSERT INTO t SELECT {place} * 1000000 + range, 'a', DATE '{first}' + CAST(range // {baskets} AS INT) "
            f"FROM range({days * baskets})"
        )


def summary(con, **options):
    with mine_t(con, **{**QUICK, **options}) as result:
        return {**result.summary, "days": len(result.days)}


@pytest.mark.parametrize("kind", TIMES)
def test_a_window_by_brute_force(con, kind):
    rng = random.Random(kind)
    rows = timed_rows(rng)
    con.execute("SET TimeZone = 'Pacific/Auckland'")
    con.execute(
        f"CREATE TABLE u AS SELECT basket, item, {TIMES[kind]} AS moment FROM {loader(con)(as_text(rows))}"
    )
    for as_of in (None, date(2024, 3, 1) + timedelta(rng.randrange(30))):
        check_window("u", con, rows, "moment", as_of, rng.choice([2, 10, 45]))
    assert scratch_tables(con) == []


@pytest.mark.parametrize("locked", [False, True])
def test_a_connections_settings_move_no_basket(locked):
    rows = timed_rows(random.Random(1))
    with awkward_connection(locked=locked) as con:
        loader(con)(as_text(rows))
        for time in ("plain", TIMES["zoned"]):
            check_window("t", con, rows, time, date(2024, 3, 20), 30)


@pytest.mark.parametrize("scans_keys_cheaply", [True, False])
def test_baskets_that_reach_far_beyond_the_window_are_taken_or_left_whole(
    con, monkeypatch, scans_keys_cheaply
):
    monkeypatch.setattr(DuckDB, "scans_keys_cheaply", scans_keys_cheaply)
    rows = timed_rows(random.Random(2), longest=timedelta(days=60 if scans_keys_cheaply else 20))
    check_window(loader(con)(as_text(rows)), con, rows, TIMES["timestamp"], date(2024, 3, 20), 3)


def test_files_and_streams(con, tmp_path):
    rows = timed_rows(random.Random(3))
    loader(con)(as_text(rows))
    for name, time in (("a.csv", "zoned"), ("b.parquet", "plain"), ("c.csv", "slashed")):
        slashed = "strftime(CAST(plain AS TIMESTAMP), '%d/%m/%Y %H:%M') AS slashed"
        con.execute(f"COPY (SELECT *, {slashed} FROM t) TO '{tmp_path / name}'")
        check_window(tmp_path / name, None, rows, time, None, 30)
    check_window(as_text(rows).to_reader(), None, rows, "plain", None, 30)


def test_every_command_reads_the_same_window(con):
    rows = timed_rows(random.Random(4))
    loader(con)(as_text(rows))
    kept = {
        basket
        for basket, day in days_of(rows).items()
        if day and date(2024, 3, 1) <= day <= date(2024, 3, 31)
    }
    given = {
        "db": con,
        "item": "item",
        "time": TIMES["timestamp"],
        "window": "1 month",
        "as_of": "2024-03-31",
    }
    runs = {
        "baskets": [
            basketsql.related("t", **given, basket="basket"),
            basketsql.compare("t", **given, basket="basket", before="basket < 99", after="basket >= 99"),
        ],
        "total_baskets": [basketsql.baskets("t", **given, basket="basket", holding="a")],
        "customers": [basketsql.recommend("t", **given, basket="basket", customer="basket")],
    }
    assert {run.summary[size] for size, own in runs.items() for run in own} == {len(kept)}
    # A visit has one time, so here each row stands alone.
    visited = {row["basket"] for row in rows if row["at"] and row["at"].month == 3}
    assert basketsql.sequences("t", **given, customer="basket", max_length=1).summary["customers"] == len(
        visited
    )


def test_a_window_reaches_the_engine_as_a_plain_filter(con, caplog):
    store_days(con, ("2020-01-01", 900, 2))
    con.execute("ALTER TABLE t ADD ok BOOLEAN DEFAULT true")
    with caplog.at_level(logging.DEBUG, "basketsql.sql"):
        summary(con, window="90 days", as_of="2021-03-31", where="ok", basket_where="ok")
    reads = [text for text in caplog.messages if '"t"' in text and not text.startswith("-- advice/")]
    assert reads
    assert [
        text
        for text in reads
        if "\"day\" >= '2020-12-25' AND \"day\" <= '2021-04-07'" not in " ".join(text.split())
    ] == []


@pytest.mark.parametrize(
    ("window", "as_of", "days"),
    [("1 month", "2024-04-30", 30), ("1 year", "2024-12-31", 366), ("2 weeks 1 day", "2024-05-05", 15),
     (timedelta(days=3), datetime(2024, 5, 5, 2, 30), 3), (7, date(2024, 5, 5), 7), ("1 month", "2024-03-30", 31)],
)  # fmt: skip
def test_a_windows_length(con, window, as_of, days):
    store_days(con, ("2023-01-01", 800, 1))
    assert summary(con, window=window, as_of=as_of)["baskets"] == days


@pytest.mark.parametrize("window", [None, "10 years"])
@pytest.mark.parametrize(
    ("last", "as_of"),
    [(("9999-12-31", 1, 400), "2020-12-30"), (("2025-06-01", 1, 12), "2020-12-30"), (("2021-06-01", 1, 2), "2020-12-30"),
     (("2021-06-01", 1, 10), "2021-06-01")],
)  # fmt: skip
def test_stray_dates_do_not_end_the_source_but_a_shop_that_opens_again_does(con, window, last, as_of):
    store_days(con, ("2020-01-01", 365, 10), last)
    found, is_stray = summary(con, window=window), as_of != last[0]
    assert (found["as_of"], found["baskets"]) == (as_of, 3650 + last[2] * (not is_stray))
    assert any(f"such as {last[0]}, lie far past" in each for each in found["warnings"]) == is_stray


@pytest.mark.parametrize(
    ("other", "days"),
    [(("2100-01-01", 1, 100), 30), (("9999-12-31", 1, 900), 30), (("2018-01-01", 1, 3), 30),
     (("1970-01-01", 1, 100), 30), (("0001-01-01", 1, 900), 30), (("2018-01-01", 1, 100), 760)],
)  # fmt: skip
def test_the_further_off_stray_dates_are_the_more_there_may_be(con, other, days):
    store_days(con, ("2020-01-01", 30, 10), other)
    found = summary(con)
    assert (found["as_of"], found["days"]) == ("2020-01-30", days)


def test_a_stray_date_near_today_is_not_taken_for_a_source_that_is_up_to_date(con):
    store_days(con, ("2020-01-01", 30, 10), (date.today(), 1, 1))
    assert summary(con, window=7)["as_of"] == "2020-01-30"


def test_infinity_and_early_strays_and_null_times(con):
    store_days(con, ("2020-01-01", 30, 10), ("1970-01-01", 1, 3))
    con.execute("INSERT INTO t VALUES (-1, 'a', 'infinity'), (-2, 'a', '-infinity'), (-3, 'a', NULL)")
    found = summary(con)
    assert (found["as_of"], found["days"], found["baskets"]) == ("2020-01-30", 30, 305)
    assert "baskets with no time, which count, but on no day: 1" in found["warnings"]
    assert "baskets with no time, which are left out: 1" in summary(con, window=7)["warnings"]


def test_a_source_that_is_up_to_date_is_not_read_whole_for_its_last_day(con, caplog):
    store_days(con, (date.today() - timedelta(400), 400, 2))
    with caplog.at_level(logging.DEBUG, "basketsql.sql"):
        assert summary(con, window=7)["as_of"] == str(date.today() - timedelta(1))
    assert ['"day" >=' in text for text in caplog.messages if text.startswith("-- time/days.last")] == [True]


def test_a_time_is_no_item_of_a_wide_row(con):
    table = pyarrow.table(
        {"day": [date(2024, 1, day) for day in (1, 2, 3)], "tea": [1, 1, 0], "jam": [0, 1, 1]}
    )
    with basketsql.mine(table, layout="onehot", **QUICK, window=2) as result:
        assert {row["item"]: row["count"] for row in records(result.items)} == {"tea": 1, "jam": 2}


def test_an_empty_window(con):
    store_days(con, ("2020-01-01", 30, 1))
    with pytest.raises(
        InputError, match="no basket has its earliest row in the days that end with 2020-06-01"
    ):
        summary(con, window=7, as_of="2020-06-01")
    assert summary(con, window=7, as_of="2020-06-01", allow_empty=True, rules=True, into="a")["baskets"] == 0
    assert summary(con, where="false", allow_empty=True, rules=True, into="a")["days"] == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"time": None, "window": 7}, "window cannot be used without time"),
        ({"window": "soon"}, "window must be an interval such as '90 days'"),
        ({"window": "36 hours"}, "window must be whole days"),
        ({"window": 0}, "window must be whole days"),
        ({"as_of": "31/12/2020"}, "as_of must be a date such as"),
        ({"as_of": "2920-01-01"}, "as_of is 2920-01-01, which is long after today"),
        ({"time": "basket"}, "time must be a date or timestamp, but basket is BIGINT"),
        ({"time": "CAST(NULL AS DATE)"}, "is NULL on every row"),
        ({"time": "if(basket = 3, '2020-02-30', day::TEXT)"}, "'2020-02-30' cannot be read as a date"),
        ({"time": "if(basket = 3, 'n/a', day::TEXT)", "window": 2}, "'n/a' cannot be read as a date"),
    ],
)
def test_refusals(con, options, message):
    store_days(con, ("2020-01-01", 30, 1))
    with pytest.raises(InputError, match=message):
        summary(con, **options)
