import datetime
import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from unittest.mock import patch

import duckdb
import pyarrow
import pytest

import basketsql
from basketsql import InputError, LimitError
from basketsql.commands.opening import reading
from basketsql.commands.sequences.tables import SEQUENCES
from basketsql.results import on_duckdb
from basketsql.screens import first_screen, lead
from basketsql.workspace.steps import Workspace
from tests.cases import EXAMPLES, seeded, seeds
from tests.engines.drivers import OnDuckDB
from tests.helpers import (
    awkward_connection,
    cli,
    page_contents,
    page_rows,
    records,
    scratch_tables,
)
from tests.oracle import subsets

COLUMNS = {"customer": "customer", "time": "time", "item": "item"}
ZAKI = {
    1: {10: "CD", 15: "ABC", 20: "ABF", 25: "ACDF"},
    2: {15: "ABF", 20: "E"},
    3: {10: "ABF"},
    4: {10: "DGH", 20: "BF", 25: "AGH"},
}


def as_rows(histories):
    return pyarrow.Table.from_pylist(
        [
            {"customer": who, "time": time, "item": item}
            for who, visits in histories.items()
            for time, items in visits.items()
            for item in items
        ]
    )


def load(con, histories):
    con.from_arrow(as_rows(histories)).to_table("t")


def frozen(sequence):
    return tuple(map(tuple, sequence))


def found(con, **options):
    with basketsql.sequences("t", db=con, **{**COLUMNS, **options}) as result:
        return {frozen(row["sequence"]): row["count"] for row in records(result.sequences)}


def brute_force(histories, min_gap=0, max_gap=99, max_span=99):
    """Every sequence that each customer supports, by trying every choice of times and subsets."""
    counts = Counter()
    for visits in histories.values():
        paths = []
        for time in sorted(visits):
            before = [((), time)] + [
                (path, start)
                for path, start, end in paths
                if min_gap <= time - end <= max_gap and time - start <= max_span
            ]
            paths += {
                ((*path, element), start, time)
                for path, start in before
                for element in subsets(set(visits[time]))
            }
        counts.update({path for path, _, _ in paths})
    return counts


def contains(longer, shorter):
    remaining = iter(longer)
    return all(any(set(element) <= set(other) for other in remaining) for element in shorter)


@pytest.mark.sampled(spark=2)
@seeds(EXAMPLES * 2)
def test_against_brute_force(engine, seed):
    check_against_brute_force(engine, seed)


@seeded(EXAMPLES // 4)
def test_against_brute_force_under_awkward_settings(seed):
    with awkward_connection(locked=seed % 2) as con:
        check_against_brute_force(OnDuckDB(con), seed)


def check_against_brute_force(engine, seed):
    rng = random.Random(seed)

    def visits():
        return {
            time: rng.choices("abc", k=rng.randint(1, 2)) for time in rng.sample(range(9), rng.randint(1, 5))
        }

    histories = {who: visits() for who in range(rng.randint(2, 9))}
    limits = {
        name: rng.randint(low, high)
        for name, low, high in [("min_gap", 0, 3), ("max_gap", 0, 4), ("max_span", 0, 6)]
        if rng.random() < 0.45
    }
    if "min_gap" in limits:
        limits["min_gap"] = min(limits.values())
    least, longest, confidence = (
        rng.randint(2, 3),
        rng.choice([None, None, 2, 3]),
        Fraction(rng.randint(0, 2), 3),
    )
    keep, shortest = rng.choice(["all", "closed", "maximal"]), min(rng.choice([1, 1, 2, 3]), longest or 9)
    counts = brute_force(histories, **limits)
    frequent = {
        each: count
        for each, count in counts.items()
        if count >= least and sum(map(len, each)) <= (longest or 99)
    }
    kept = {
        each: count
        for each, count in frequent.items()
        if sum(map(len, each)) >= shortest
        if keep == "all"
        or not any(
            other != each and contains(other, each) and (keep == "maximal" or frequent[other] == count)
            for other in frequent
        )
    }
    rules = {
        each: (count, count / counts[each[:-1]], counts[each[::-1]] if len(each) == 2 else None)
        for each, count in frequent.items()
        if len(each) > 1 and sum(map(len, each)) >= shortest and count >= confidence * counts[each[:-1]]
    }
    with patch.object(Workspace, "room", rng.choice([10**9, 10**9 if engine.dialect == "spark" else 2000])):
        table = engine.load(as_rows(histories))
        options = {
            "min_count": least,
            "max_length": longest,
            "min_confidence": confidence,
            "keep": keep,
            "min_length": shortest,
            **limits,
        }
        with basketsql.sequences(table, db=engine.db, **COLUMNS, **options) as result:
            assert {frozen(row["sequence"]): row["count"] for row in records(result.sequences)} == kept
            ours = records(result.rules)
        assert {
            frozen([*row["antecedent"], row["consequent"]]): (
                row["count"],
                row["confidence"],
                row["reverse_count"],
            )
            for row in ours
        } == rules
        assert engine.scratch() == []


def test_textbook_example(con):
    load(con, ZAKI)
    assert [
        len(found(con, min_count=2, **limit))
        for limit in ({}, {"max_gap": 5}, {"min_gap": 10}, {"max_span": 10})
    ] == [18, 11, 12, 14]
    assert found(con, min_count=2, keep="maximal") == {(("A", "B", "F"),): 3, (("D",), ("B", "F"), ("A",)): 2}


@pytest.mark.parametrize(
    ("time", "gap"),
    [
        ("DATE '2025-01-01' + time::INTEGER", "5 days"),
        ("DATE '2025-01-01' + time::INTEGER", 5),
        ("TIMESTAMP '2025-01-01' + to_hours(time)", datetime.timedelta(hours=5)),
        ("TIMESTAMPTZ '2025-01-01' + to_minutes(time)", "300 seconds"),
        ("time / 50", 0.1),
    ],
)
def test_gaps_over_each_kind_of_time(con, time, gap):
    load(con, ZAKI)
    assert len(found(con, min_count=2, time=time, max_gap=gap)) == 11


@pytest.mark.parametrize(
    ("type", "first", "second", "gap"),
    [
        ("DOUBLE", "1700000000.1", "1700000000.4", "0.3"),
        ("DOUBLE", "1700000000.000001", "1700000000.000004", "0.000003"),
        ("DOUBLE", "-0.1", "0.20000000000000004", "0.3"),
        ("DOUBLE", "1e-20", "4e-20", "3e-20"),
        ("DOUBLE", "1.1e300", "1.4e300", "3e299"),
        ("FLOAT", "1000.1", "1000.4", "0.3"),
        ("DECIMAL(30, 20)", "1e-20", "4e-20", "3e-20"),
        ("HUGEINT", f"{10**30}", f"{10**30 + 3}", "3"),
    ],
)
def test_a_limit_is_inclusive_and_exact(con, type, first, second, gap):
    load(con, {1: {first: "a", second: "b"}})
    less, more = Decimal(gap) * Decimal("0.99"), Decimal(gap) * Decimal("1.01")

    def follows(**limits):
        return (("a",), ("b",)) in found(con, time=f"time::{type}", min_count=1, rules=False, **limits)

    assert follows(min_gap=gap, max_gap=gap, max_span=gap)
    assert [follows(max_gap=less), follows(max_span=less), follows(min_gap=more)] == [False] * 3


def test_times_far_from_the_size_of_the_limit(con):
    load(con, {1: {-1e300: "a", 1e-40: "b", 2e-40: "c", 1e40: "d", 2e40: "e", float("inf"): "f"}})

    def pairs(**limits):
        counts = found(con, min_count=1, max_length=2, **limits)
        return {each[0][0] + each[1][0] for each in counts if len(each) == 2}

    assert (pairs(max_gap=1), pairs(max_gap=0), len(pairs())) == ({"bc"}, set(), 15)
    assert pairs() - pairs(min_gap=1) == {"bc"}


@pytest.mark.parametrize(
    ("setting", "first", "second", "gap"),
    [
        ("TimeZone = 'Europe/London'", "2025-03-29 12:00", "2025-03-30 12:00", "1 day"),
        ("TimeZone = 'Asia/Tokyo'", "2025-02-28 20:00", "2025-03-28 20:00", "1 month"),
        ("Calendar = 'islamic'", "2025-01-10 12:00", "2025-02-10 12:00", "1 month"),
    ],
)
def test_gaps_between_zoned_times_are_in_utc(con, setting, first, second, gap):
    load(con, {1: {f"{first}:00+00": "a", f"{second}:00+00": "b", "infinity": "c"}})
    con.execute(f"ALTER TABLE t ALTER time TYPE TIMESTAMPTZ; SET {setting}")
    assert [each for each in found(con, min_count=1, min_gap=gap, max_gap=gap) if len(each) > 1] == [
        (("a",), ("b",))
    ]


def test_customers_group_under_their_own_collation(con):
    con.execute("CREATE TABLE t (customer VARCHAR COLLATE NOCASE, time INTEGER, item VARCHAR)")
    con.execute("INSERT INTO t VALUES ('a', 1, 'p'), ('A', 2, 'p'), ('a', 3, 'q'), ('b', 1, 'q')")
    assert found(con, min_count=2) == {(("q",),): 2}


def test_the_commonest_label_names_an_item(con):
    load(con, {1: {1: "a", 2: "b"}, 2: {1: "a", 2: "b"}, 3: {1: "a"}})
    label = "CASE WHEN customer = 3 THEN 'faulty' ELSE upper(item) END"
    with basketsql.sequences("t", db=con, **COLUMNS, label=label) as result:
        assert [row["rule"] for row in records(result.rules)] == ["A => B"]


def test_a_row_with_no_time_is_skipped(con):
    load(con, {1: {1: "a", None: "b"}, 2: {None: "a"}})
    with basketsql.sequences("t", db=con, **COLUMNS, min_count=1, rules=False) as result:
        assert (result.sequences.fetchall(), result.summary["warnings"]) == (
            [([["a"]], 1, 1, 1.0)],
            ["rows skipped for a NULL in their key: 2"],
        )


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"time": "item"}, InputError, "time must be a number, date or timestamp, but item is VARCHAR"),
        ({"time": None}, InputError, "time is required"),
        ({"max_gap": "3 days"}, InputError, "plain number"),
        ({"time": "to_timestamp(time)", "max_gap": 3}, InputError, "needs a unit"),
        ({"time": "to_timestamp(time)", "max_gap": "soon"}, InputError, "must be an interval"),
        ({"time": "to_timestamp(time)", "max_gap": "999999999 days"}, InputError, "must be an interval"),
        ({"time": "make_time(1, time, 0)"}, InputError, "add its date"),
        ({"min_gap": 5, "max_span": 3}, InputError, "min_gap is more than max_span"),
        ({"min_gap": -1}, InputError, "negative"),
        ({"max_itemsets": 17}, LimitError, "set max_length to 3"),
        ({"max_rules": 2}, LimitError, "max_rules"),
    ],
)
def test_refusals(con, options, error, message):
    load(con, ZAKI)
    with pytest.raises(error, match=message):
        found(con, min_count=2, **options)
    assert scratch_tables(con) == []


def test_an_ambiguous_date_in_a_file(tmp_path):
    (tmp_path / "s.csv").write_text("customer,time,item\n1,01/02/2025,a\n1,02/01/2025,b\n")
    with pytest.raises(InputError, match="day-first or month-first"):
        basketsql.sequences(tmp_path / "s.csv", **COLUMNS)
    with basketsql.sequences(tmp_path / "s.csv", **COLUMNS, min_count=1, date_format="%d/%m/%Y") as result:
        assert [row["rule"] for row in records(result.rules)] == ["b => a"]


def test_fifa(shared):
    with basketsql.sequences(shared / "data/FIFA.dat.gz", min_support="20%", rules=False) as result:
        assert (
            result.summary["customers"],
            *result.sequences.aggregate("count(*), sum(count)").fetchall()[0],
        ) == (31602, 234, 1666108)


def test_publishing_leaves_mines_tables_of_that_name_alone(tmp_path):
    with duckdb.connect(tmp_path / "db.duckdb") as con:
        load(con, ZAKI)
        basketsql.mine("t", db=con, basket="time", item="item", into="a").close()
        items = con.table("a_items").fetchall()
        found(con, min_count=2, into="a")
        assert (con.table("a_items").fetchall(), len(con.table("a_sequences"))) == (items, 18)
    assert "D -> B, F => A" in cli("show", "a", "--db", tmp_path / "db.duckdb").stdout


def test_the_planted_follow_up_comes_first(shop):
    options = {
        "customer": "customer_id",
        "time": "day",
        "item": "product",
        "max_gap": "30 days",
        "max_length": 2,
    }
    with basketsql.sequences("sales", db=shop, **options) as result:
        best = records(result.rules.limit(1))[0]
    assert best["rule"] == "coffee machine => coffee pods"
    assert best["count"] > 10 * best["reverse_count"]


@pytest.mark.parametrize("limit", ["min_gap", "max_gap", "max_span"])
def test_a_month_after_a_later_time_can_be_earlier(con, limit):
    times = ["2024-01-30 20:00", "2024-01-31 08:00", "2024-02-29 12:00"]
    load(con, {1: dict(zip(map(datetime.datetime.fromisoformat, times), ["ax", "ay", "b"], strict=True))})
    counts = found(con, min_count=1, max_length=2, **{limit: "1 month"})
    before_b = {sequence[0][0] for sequence in counts if sequence[1:] == (("b",),)}
    assert before_b == ({"a", "y"} if limit == "min_gap" else {"a", "x"})


def test_a_hint_names_the_options_that_were_given(con):
    load(con, ZAKI)
    with basketsql.sequences("t", db=con, **COLUMNS, min_count=2, min_lift=50) as result:
        assert result.summary["warnings"][0].endswith("loosen min_count, min_confidence, min_lift")


@pytest.mark.sampled(spark=3)
@pytest.mark.parametrize(
    ("time", "gap"),
    [
        ("DATE '2025-01-01' + CAST(time AS INTEGER)", "5 days"),
        ("TIMESTAMP '2025-01-01 00:00:00' + time * INTERVAL '1' SECOND", "5000 milliseconds"),
        ("CAST(1700000000 + time / 50.0 AS {double})", 0.1),
        ("CAST(time / 8.0 AS DECIMAL(12, 3))", "0.625"),
        ("CAST(1e30 * time AS {double})", "5e30"),
        ("CAST(TIMESTAMP '2025-01-01 00:00:00' + time * INTERVAL '1' HOUR AS {zoned})", "5 hours"),
    ],
)
def test_each_engine_reads_a_gap_alike(engine, time, gap):
    types = ("DOUBLE", "TIMESTAMP_LTZ") if engine.dialect == "spark" else ("DOUBLE PRECISION", "TIMESTAMPTZ")
    options = {
        **COLUMNS,
        "time": time.format(double=types[0], zoned=types[1]),
        "max_gap": gap,
        "rules": False,
    }
    with basketsql.sequences(engine.load(as_rows(ZAKI)), db=engine.db, **options, min_count=2) as result:
        assert result.summary["sequences"] == 11


@pytest.mark.floor
def test_what_is_published_is_shown_and_reported(engine, tmp_path):
    histories = {who: {1: [7, 30], 2: [4], 3: [7]} for who in range(12)}
    table = engine.load(as_rows(histories))
    options = {**COLUMNS, "max_length": 3, "max_gap": 1, "keep": "maximal", "into": f"mart.{table}"}
    basketsql.sequences(table, db=engine.db, **options).close()
    shown = records(basketsql.show(f"mart.{table}", db=engine.db, show="sequences"))
    assert sorted(row["sequence"] for row in shown) == [[[7], [4], [7]], [[7, 30], [4]], [[30], [4], [7]]]
    repeats = records(basketsql.show(f"mart.{table}", db=engine.db, show="repeats"))
    assert [row["rule"] for row in repeats] == ["7 -> 4 => 7"]
    page = page_contents(basketsql.report(f"mart.{table}", db=engine.db, output=tmp_path / "r.html"))
    assert [["7", "30"]] in [row["antecedent"] for row in page_rows(page["parts"]["sequences"], "rules")]
    with reading(f"mart.{table}", engine.db) as reader:
        assert first_screen(lead(reader), 1).rows[0][0].endswith("=> 4")
        with on_duckdb(reader.listing(SEQUENCES)) as (local, _):
            assert local.columns()[0].type == "BIGINT[][]"
