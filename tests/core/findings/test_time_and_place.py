"""What a week or a store explains is no finding."""

import random
from datetime import date, timedelta
from fractions import Fraction
from types import SimpleNamespace

import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.cases import forced
from tests.dated import LONG, check_expected
from tests.helpers import loader, mine_t, records, run_cli
from tests.steps import run_step, table


def found(result):
    with result:
        return {"".join(row["items"]): row for row in records(result.findings)}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"days": 20},
        {"by": "shop", "measures": "adjusted_lift"},
        {"target": "outcome", "measures": "adjusted_lift"},
    ],
)
@pytest.mark.sampled(postgres=2, spark=1)
def test_expected_and_the_seasons_by_brute_force(engine, options):
    with forced(random.Random(str(options)), in_parts=engine.dialect == "duckdb"):
        check_expected(1, engine.db, engine.load, **options)


def test_explained_counts_what_would_be_a_finding_without_each_column(con):
    _, summary, findings = check_expected(2, con, loader(con))
    kept, options = {"".join(row["items"]) for row in findings}, {"min_count": 25, "max_length": 3}
    lost = {
        "day": found(mine_t(con, **options, allow_for="store")).keys() - kept,
        "store": found(mine_t(con, **options, time="day")).keys() - kept,
    }
    assert ("xy" in lost["day"], "vw" in lost["store"]) == (True, True)
    assert summary["explained"] == {name: len(own) for name, own in lost.items()}


def store_year(con, extra, days=364, baskets=5000):
    """`extra` gives a basket's further items, from its day and a number in [0, 1) for each of three items."""
    rng, rows = random.Random(1), []
    for number in range(baskets):
        basket = rng.sample("abcdefghijklmnop", rng.randint(1, 12))
        day = number * days // baskets
        items = [*basket, *extra(day, [rng.random() for _ in range(3)])]
        rows += [{"basket": number, "item": item, "day": date(2024, 1, 1) + timedelta(day)} for item in items]
    loader(con)(pyarrow.Table.from_pylist(rows))


def test_a_launch_is_explained_though_each_week_is_too_small_to_stand_alone(con):
    store_year(
        con,
        lambda day, draws: [
            item for item, draw in zip("xy", draws, strict=False) if day > 300 and draw < 0.6
        ],
        baskets=2000,
    )
    assert "xy" in found(mine_t(con, max_length=2))
    assert found(mine_t(con, max_length=2, time="day")) == {}


def test_a_season_is_marked_and_a_steady_link_or_a_few_customers_are_not(con, tmp_path, capsys):
    def extra(day, draws):
        return "xy" * (70 <= day < 91 and draws[0] < 0.3) + "vw" * (draws[1] < 0.03)

    store_year(con, extra)
    findings = found(mine_t(con, max_length=2, time="day"))
    assert {name: row["is_seasonal"] for name, row in findings.items()} == {"xy": True, "vw": False}
    assert (findings["xy"]["peak_start"], findings["xy"]["peak_share"]) == (date(2024, 3, 11), 1)
    con.execute(f"COPY t TO '{tmp_path / 't.parquet'}'")
    run_cli("mine", tmp_path / "t.parquet", "--basket=basket", "--item=item", "--time=day", "--max-length=2")
    printed = capsys.readouterr().out
    assert (printed.count("(seasonal, from 2024-03-11)"), "up to 2024-12-29" in printed) == (1, True)


def test_a_season_needs_three_times_its_share_and_several_customers(con):
    def extra(day, draws):
        return "xy" * (70 <= day < 91 and draws[0] < 0.3) + "vw" * (
            draws[1] < (0.3 if 140 <= day < 168 else 0.1)
        )

    store_year(con, extra)
    findings = found(mine_t(con, max_length=2, time="day"))
    assert (findings["vw"]["peak_share"] > 0.17, findings["vw"]["is_seasonal"]) == (True, False)
    known = {
        "weekly": table("itemset week count", (1, 10, 12)),
        "places": table("segment day_number", *((1, 7 * week) for week in range(52))),
        "calendar": SimpleNamespace(length=364),
        "significance": Fraction(1, 20),
    }
    for alike, is_seasonal in ((1, True), (6, False)):
        own = table("itemset segment alike", (1, 1, alike))
        [peak] = run_step(con, "findings/seasons.peaks", findings=own, **known)
        assert peak["is_seasonal"] == is_seasonal


def test_a_link_that_time_explains_holds_no_longer_finding_together(con):
    """z is launched with x and y. It is never sold with just one of them, yet has no link with either."""

    def extra(day, draws):
        x, y = (draw < 0.5 for draw in draws[:2])
        return ("x" * x + "y" * y + "z" * (x == y)) * (day >= 308)

    store_year(con, extra)
    assert "xyz" in found(mine_t(con, max_length=3, min_count=100))
    assert found(mine_t(con, max_length=3, min_count=100, time="day")) == {}


def test_a_peak_that_chance_could_give_is_no_season(con):
    days = iter([3, 10, 17, 100, 150, 200, 250, 300, 330, 999])
    waiting = [next(days)]

    def extra(day, _):
        is_due = day >= waiting[0]
        waiting[0] = next(days) if is_due else waiting[0]
        return "xy" * is_due

    store_year(con, extra)
    [finding] = found(mine_t(con, max_length=2, time="day")).values()
    assert (finding["peak_share"], finding["is_seasonal"]) == (pytest.approx(1 / 3), False)


def test_allow_for_needs_one_value_a_basket(con):
    store_year(con, lambda *_: "", baskets=50)
    with pytest.raises(InputError, match=r"allow_for: kind must have one value a basket, but basket \d+ has"):
        mine_t(con, allow_for="item AS kind")


def test_compare_allows_for_them_too(con):
    store_year(
        con,
        lambda day, draws: [
            item for item, draw in zip("xy", draws, strict=False) if day > 300 and draw < 0.6
        ],
    )
    periods = {"before": "month(day) < 7", "after": "month(day) >= 7", "max_length": 2}
    for options, findings in (({}, 2), ({"time": "day"}, 0), ({"allow_for": "week(day) AS week"}, 0)):
        with basketsql.compare("t", db=con, **LONG, **periods, **options) as result:
            assert len(result.changes.filter("is_finding")) == findings


def test_the_demos_launch_is_explained_by_time(shop):
    given = {"db": shop, "basket": "order_id", "item": "product", "max_length": 2}
    plain, timed = (found(basketsql.mine("sales", **given, time=time)).keys() for time in (None, "day"))
    assert "cold brewprotein bar" in plain - timed
    assert "pasta saucespaghetti" in timed
