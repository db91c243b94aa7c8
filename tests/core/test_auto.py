import random
from unittest.mock import patch

import pyarrow
import pytest

import basketsql
from basketsql import InputError
from basketsql.core import auto
from basketsql.workspace import Workspace
from tests.cases import EXAMPLES, SCHEMA, forced, random_rows, seeded
from tests.core.findings.oracle import rows_with_patterns
from tests.helpers import mine_t, one_thread, store

TABLES = ("items", "itemsets", "rules", "findings", "themes", "pairs")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"by": "shop", "customer": "customer", "value": "amount", "keep": "closed"},
        {"target": "outcome", "taxonomy": "aisle"},
        {"containing": "p", "rules": False},
    ],
)
def test_it_gives_what_the_thresholds_that_it_chose_give(con, options):
    con.from_arrow(pyarrow.Table.from_pylist(rows_with_patterns(random.Random(1)), SCHEMA)).to_table("t")
    with patch.object(auto, "MOST_ITEMSETS", 100), mine_t(con, **options) as chosen:
        count = chosen.summary["min_count"]
        assert count > 2
        assert 0 < chosen.summary["itemsets"] <= 100
        with mine_t(con, min_count=count, min_support=chosen.summary.get("min_support"), **options) as given:
            for name in TABLES:
                assert getattr(chosen, name).fetchall() == getattr(given, name).fetchall(), name


def test_it_goes_as_low_as_the_limits_allow(con):
    store(con, ["abc"] * 5 + ["de"] * 4 + ["fg"] * 3)
    counts = [mine_t(con, min_support="auto", max_itemsets=most).summary["min_count"] for most in (13, 12, 9)]
    assert counts == [2, 4, 5]
    assert mine_t(con, min_support="auto", max_rules=13).summary["min_count"] == 5


def test_twin_baskets_that_no_run_could_list_do_not_end_in_an_error(con):
    store(con, [list(range(3000))] * 2 + [[0, 1]] * 5)
    with mine_t(con, min_support="auto") as result:
        assert result.summary["itemsets"] == 3


def test_a_huge_basket_raises_the_threshold(con):
    store(con, [list(range(50)), *([item] for item in range(50)), *[[0, 1]] * 5])
    with mine_t(con, min_support="auto", max_basket_size=10) as result:
        assert result.summary["itemsets"] == 3


def test_items_that_are_in_every_basket_do_not_end_in_an_error(con):
    store(con, [list(range(40))] * 30)
    with mine_t(con, min_support="auto") as result:
        assert result.summary["itemsets"] == 0
        assert "max_length" in result.summary["warnings"][0]


def test_commands_that_cannot_choose_say_so(con):
    with pytest.raises(InputError, match="min_support cannot be auto in sequences"):
        basketsql.sequences("t", db=con, customer="c", time="t", item="i", min_support="auto")


@seeded(EXAMPLES // 3)
def test_whichever_budget_binds_the_tables_are_those_of_its_thresholds(seed):
    rng = random.Random(seed)
    options = rng.choice([{}, {"by": "shop"}, {"one_per": "brand"}, {"max_length": 3}, {"target": "outcome"}])
    limits = rng.choice([{}, {"max_itemsets": rng.randint(5, 80)}, {"max_rules": rng.randint(5, 200)}])
    with (
        one_thread() as con,
        forced(rng),
        patch.multiple(auto, _FEW_JOINED=5, _MOST_JOINED=rng.choice([5, 30, 1000])),
        patch.object(Workspace, "room", rng.choice([10**9, 600])),
    ):
        con.from_arrow(pyarrow.Table.from_pylist(random_rows(rng, 80), SCHEMA)).to_table("t")
        with mine_t(con, **options, **limits, findings=False) as chosen:
            thresholds = {name: chosen.summary.get(name) for name in ("min_count", "min_support")}
            with mine_t(con, **options, **limits, **thresholds, findings=False) as given:
                for name in ("items", "itemsets", "rules"):
                    assert getattr(chosen, name).fetchall() == getattr(given, name).fetchall(), name


def test_no_level_is_counted_whose_join_passes_the_budget(con):
    rng = random.Random(1)
    store(con, [rng.sample(range(60), 5) for _ in range(2000)])
    with patch.multiple(auto, _FEW_JOINED=500, _MOST_JOINED=500), mine_t(con, rules=False) as result:
        assert 0 < result.summary["levels"][2]["candidates"] <= 500


def test_an_explosion_is_seen_before_it_is_counted(con):
    store(con, [list(range(40))] * 5 + [[0, 1, 2]] * 20 + [[n] for n in range(100, 1000)])
    with mine_t(con) as result:
        assert (result.summary["min_count"], result.summary["levels"][2]["candidates"]) == (6, 1)


def test_a_large_segment_does_not_crowd_out_a_small_one(con):
    rng = random.Random(1)
    small = [["p", "q"]] * 9 + [[f"other {n}"] for n in range(191)]
    store(con, small + [rng.sample("abcdefghij", 4) for _ in range(10_000)])
    with mine_t(con, by="basket < 200 AS is_small", max_itemsets=200) as result:
        assert result.itemsets.filter("NOT is_small").aggregate("min(count)").fetchall()[0][0] > 300
        assert len(result.rules.filter("is_small")) == 2


def test_a_few_baskets_with_a_pair_among_many_rare_items_give_their_rule(con):
    store(con, [[f"rare {n % 120}"] for n in range(1000)] + [["tea", "jam"]] * 4)
    assert mine_t(con).rules.select("rule").fetchall() == [("jam => tea",), ("tea => jam",)]
    assert "leave the thresholds out" in mine_t(con, min_support="1%").summary["warnings"][0]


def test_the_count_in_the_summary_is_the_floor_even_when_nothing_reaches_it(con):
    store(con, [[n] for n in range(40)] + [[1]])
    with patch.object(auto, "_RAREST", 10), mine_t(con) as result:
        assert (result.summary["min_count"], result.summary["itemsets"]) == (5, 0)


def test_a_threshold_that_moves_makes_no_news(con):
    rng = random.Random(1)
    pairs = [[f"x{n}", f"y{n}"] for n in range(12) for _ in range(30 + 5 * n)]
    store(con, pairs + [[rng.choice("abcdef")] for _ in range(3000)])
    for by in (None, "basket % 2 AS shop"):
        nights = [
            mine_t(con, by=by, into=f"a{bool(by)}", max_itemsets=most * (1 + bool(by))).summary
            for most in (30, 42, 24, 36)
        ]
        assert len({night["findings"] for night in nights}) == 4
        assert [(night["new"], night["gone"]) for night in nights] == [(0, 0)] * 4
