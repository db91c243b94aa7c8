import random
from unittest.mock import patch

import pyarrow
import pytest

import basketsql
from basketsql import InputError
from basketsql.core import auto
from tests.cases import SCHEMA
from tests.core.findings.oracle import rows_with_patterns
from tests.helpers import mine_t, store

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
def test_it_gives_what_the_count_that_it_chose_gives(con, options):
    con.from_arrow(pyarrow.Table.from_pylist(rows_with_patterns(random.Random(1)), SCHEMA)).to_table("t")
    with patch.object(auto, "AUTO_ITEMSETS", 100), mine_t(con, min_support="auto", **options) as chosen:
        count = chosen.summary["min_count"]
        assert count > 2
        assert 0 < chosen.summary["itemsets"] <= 100
        with mine_t(con, min_count=count, **options) as given:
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
