"""How rules moved between two periods."""

import random

import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.cases import SCHEMA, forced, random_options, random_rows, seeded
from tests.commands.compare.checks import LONG, check_changes
from tests.core.findings.test_judgement import background
from tests.helpers import one_thread, records, run_cli, scratch_tables, store
from tests.oracle import Oracle

SALES = {"basket": "order_id", "item": "product"}


@seeded()
def test_compare_counts_every_rule_in_both_periods(seed):
    rng = random.Random(seed)
    rows = random_rows(rng, rng.choice([12, 64, 130]))
    variants = rng.sample(
        ["by", "taxonomy", "target", "max_item_support", "support_ratio", "one_per", "lengths"], 2
    )
    options = random_options(rng, rows, variants)
    for row in rows:
        row["picked"], row["counts"] = (row["basket"] or 0) % 3 > 0, (row["basket"] or 0) % 2 == 0
    periods = {"before": "picked", "after": "counts"}
    with one_thread() as con, forced(rng):
        con.from_arrow(pyarrow.Table.from_pylist(rows, SCHEMA)).to_table("t")
        with basketsql.compare("t", db=con, basket="basket", item="item", **periods, **options) as result:
            changes = {
                (row.get("shop"), tuple(row["antecedent"]), tuple(row["consequent"])): row
                for row in records(result.changes)
            }
        assert scratch_tables(con) == []
    # Bans hold for the whole run, whichever period shows them.
    options["banned"] = Oracle([row for row in rows if row["picked"] or row["counts"]], **options).banned
    assert set(changes) == {
        rule for where in periods.values() for rule in Oracle(rows, **options, where=where).rules
    }
    shaping = {name: options[name] for name in ("by", "taxonomy", "target") if name in options}
    for period, where in periods.items():
        counts = Oracle(rows, **shaping, where=where, rules=False).counts
        for (segment, left, right), row in changes.items():
            both, antecedent = (counts[segment][tuple(sorted(items))] for items in (left + right, left))
            assert (row[f"count_{period}"], row[f"confidence_{period}"]) == (
                both,
                both / antecedent if antecedent else None,
            )


def test_a_planted_shift_comes_first_and_a_season_does_not(shop):
    with basketsql.compare(
        "sales", db=shop, **SALES, before="month <= 6", after="month > 6", min_support="0.5%"
    ) as result:
        changes = records(result.changes)
    assert {row["rule"] for row in changes[:2]} == {"cream => strawberries", "strawberries => cream"}
    assert changes[0]["z"] > 10
    seasonal = [row for row in changes if "ice cream" in row["rule"]]
    assert max(row["count_after"] / row["count_before"] for row in seasonal) > 2
    assert max(abs(row["z"]) for row in seasonal) < 3


@pytest.mark.parametrize("season", ["bought more often by its buyers", "added by anyone"])
def test_z_ignores_popularity(con, season):
    if season == "added by anyone":
        before = ["pq"] * 1500 + ["q"] * 2500 + ["r"] * 6000
        after = ["pq"] * 2000 + ["p"] * 1200 + ["q"] * 2000 + ["r"] * 4800
    else:
        before = ["pq"] * 500 + ["p"] * 250 + ["q"] * 3500 + ["r"] * 5750
        after = ["pq"] * 2000 + ["p"] * 1000 + ["q"] * 2000 + ["r"] * 5000
    store(con, before + after)
    with basketsql.compare(
        "t", db=con, basket="basket", item="item", before="basket < 10000", after="basket >= 10000", into="a"
    ):
        assert [abs(z) < 0.1 for (z,) in con.sql("SELECT z FROM a_changes").fetchall()] == [True, True]


def test_compare_refuses_an_empty_period(con):
    store(con, ["pq", "pq"])
    with pytest.raises(InputError, match="no basket meets after"):
        basketsql.compare("t", db=con, basket="basket", item="item", before="true", after="false")


def test_compare_warns_of_segments_in_one_period(con):
    store(con, ["pq"] * 8)
    periods = {"before": "basket < 4", "after": "basket >= 4", "by": "basket // 3 AS third"}
    with basketsql.compare("t", db=con, basket="basket", item="item", **periods) as result:
        assert result.summary["warnings"] == ["segments with baskets in only one period, whose z is NULL: 2"]


@pytest.mark.sampled(spark=1)
@pytest.mark.parametrize("customer", ["customer", None])
@pytest.mark.parametrize("seed", [1, 0])
def test_growth_change_and_is_finding_by_brute_force(engine, seed, customer):
    with forced(random.Random(seed), in_parts=engine.dialect == "duckdb"):
        changes = check_changes(seed, engine.db, engine.load, customer)
    assert customer or {"grew", None} <= {row["change"] for row in changes}


def test_one_customers_habit_is_no_change(con):
    store(con, [*background(random.Random(1)), *["xy"] * 60])
    periods = {"before": "basket < 1000", "after": "basket >= 1000", "max_length": 2}
    changed = {}
    for customer in (None, "least(basket, 2000)"):
        with basketsql.compare("t", db=con, **LONG, **periods, customer=customer) as result:
            changed[customer] = result.changes.filter("change IS NOT NULL").select("rule, change").fetchall()
    assert changed == {None: [("x => y", "grew"), ("y => x", "grew")], "least(basket, 2000)": []}


def test_periods_that_share_baskets_get_a_warning_and_no_change(con):
    store(con, ["pq"] * 200 + ["pr"] * 200)
    with basketsql.compare("t", db=con, **LONG, before="basket < 203", after="basket >= 200") as result:
        assert result.summary["warnings"][0].startswith("baskets in both periods: 3;")
        assert result.changes.select("change, abs(growth_z) > 10").distinct().fetchall() == [(None, True)]


def test_the_screen_has_changed_findings_once_each(shop, capsys):
    given = ["compare", "sales", f"--db={shop}", "--basket=order_id", "--item=product", "--min-support=0.5%"]
    run_cli(*given, "--before=month <= 6", "--after=month > 6", "--time=day", "--after-label=the autumn")
    lines = capsys.readouterr().out.splitlines()
    assert (lines[2].split()[:4], lines[3]) == (["strawberries", "=>", "cream", "stronger"], "")
    assert "give --customer" in lines[-1]
    assert "after (the autumn)" in lines[4]
    assert any(line.startswith("Items that grew: ") and "cold brew" in line for line in lines)
    run_cli(*given, "--before=order_id % 2 = 0", "--after=order_id % 2 = 1")
    printed = capsys.readouterr().out
    assert ("No rule changed by more than chance." in printed, "Items that" in printed) == (True, False)


def test_items_of_random_halves_do_not_change(con):
    con.execute(
        "CREATE TABLE t AS SELECT range // 5 AS basket, md5_number_lower(range::TEXT) % 300 AS item FROM range(30000)"
    )
    with basketsql.compare(
        "t", db=con, **LONG, before="basket < 3000", after="basket >= 3000", max_length=1
    ) as result:
        [(items, changed, far_off)] = result.item_changes.aggregate(
            "count(*), count(change), max(abs(growth_z))"
        ).fetchall()
    assert (items, changed, far_off > 2) == (300, 0, True)


def test_a_segment_may_still_be_called_change(con):
    store(con, ["pq"] * 8)
    with basketsql.compare(
        "t", db=con, **LONG, before="basket < 4", after="basket >= 4", by="1 AS change"
    ) as result:
        assert result.changes.select("by_change, change").fetchall() == [(1, None)] * 2


def test_where_no_finding_changed_the_screen_has_what_did(shop, capsys):
    given = ["compare", "sales", f"--db={shop}", "--basket=order_id", "--item=product", "--before=month <= 6"]
    run_cli(
        *given,
        "--after=month > 6",
        "--exclude=cream",
        "--exclude=cold brew",
        "--exclude=protein bar",
        "--max-length=2",
    )
    lines = capsys.readouterr().out.splitlines()
    # The figure that decided is shown.
    assert (lines[0].split()[-2], float(lines[2].split()[-2]) > 4) == ("growth_z", True)
    assert ("ice cream" in lines[2], "grew" in lines[2], lines[lines.index("") + 2][:19]) == (
        True,
        True,
        "No finding changed.",
    )
    run_cli(*given, "--after=false", "--allow-empty", "--max-length=2")
    assert "No rule has baskets in both periods to compare." in capsys.readouterr().out
