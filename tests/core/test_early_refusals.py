"""Each limit stops a run as soon as it is passed, and never one that fits."""

from unittest.mock import patch

import duckdb
import pytest

import basketsql
from basketsql import LimitError
from basketsql.core import strategy
from tests.helpers import mine_t, mined, store


def apart(baskets, size):
    """Baskets that share no item."""
    return [range(size * number, size * (number + 1)) for number in range(baskets)]


def test_single_items_can_pass_the_limit(con):
    with pytest.raises(LimitError, match="level 1 shows"):
        mined(con, "pqr", min_count=1, max_itemsets=2)


def test_pairs_are_counted_no_further_than_the_limit(con, caplog):
    with caplog.at_level("DEBUG", "basketsql"), pytest.raises(LimitError, match="level 2 shows"):
        mined(con, apart(10, 30), min_count=1, max_itemsets=310)
    assert caplog.text.count("-- apriori/2_pairs") == 1


def test_nor_is_a_later_level(con, caplog):
    """There are 600 items and pairs, and 100 triples in ten parts."""
    with (
        patch.object(strategy, "JOINED_IN_PART", 10),
        caplog.at_level("DEBUG", "basketsql"),
        pytest.raises(LimitError, match="level 3 shows"),
    ):
        mined(con, apart(100, 3), min_count=1, max_length=3, max_itemsets=601)
    assert caplog.text.count("-- apriori/5_frequent") < 5


def test_itemsets_that_were_never_counted_are_within_the_limit_too(con):
    """z is in every basket, so pqz follows from pq."""
    with patch.object(strategy, "sets_extras_aside", return_value=True), pytest.raises(LimitError):
        mined(con, ["pqz", "pqz", "pz", "qz"], min_count=2, max_itemsets=6)


def test_an_item_and_its_parents_are_not_taken_for_an_explosion(con):
    """p goes with x and with each of its six parents, but no two of those go together."""
    store(con, ["px", "px", "x"])
    parents = [f"if(item = 'x', 'level {n}', NULL) AS parent_{n}" for n in range(6)]
    with mine_t(con, taxonomy=parents, min_count=2, max_itemsets=15, rules=False) as result:
        assert result.summary["itemsets"] == 15


def test_rules_that_a_filter_drops_may_be_five_times_max_rules(con):
    """Nine rules have one item on the right, and none has a lift over 1."""
    assert mined(con, ["pqr"] * 2, min_lift=2, max_rules=2).rules == {}
    with pytest.raises(LimitError, match="more than 5 rules, 5 times max_rules, reach min_confidence"):
        mine_t(con, min_count=2, min_lift=2, max_rules=1)


def test_under_by_the_advice_fits_the_segments_to_come_and_the_options_given(con):
    """Four items would fit this segment, and auto cannot be used with item_support."""
    job = {"by": "1 AS shop", "min_count": 1, "item_support": {0: "1%"}, "max_length": 5, "max_itemsets": 610}
    with pytest.raises(LimitError, match=r"are enough; raise min_count, or set max_length to 3$"):
        mined(con, apart(20, 5), **job)


def test_the_length_that_is_advised_keeps_within_max_rules_too(con):
    """The pairs make 400 rules, and the triples 1,200 more."""
    with pytest.raises(LimitError, match=r"set max_length to 2$"):
        mined(con, apart(20, 5), min_count=1, max_length=5, max_itemsets=610, max_rules=500)


def test_the_macros_see_at_once_what_items_in_every_basket_will_add(con):
    """Each of the 15 pairs of the first six items comes again with any of the other ten."""
    store(con, [[item for item in range(16) if item > 5 or basket >> item & 1] for basket in range(64)])
    basketsql.install(con)
    with pytest.raises(duckdb.InvalidInputException, match="level 2 shows more than max_itemsets"):
        con.sql("FROM frequent_itemsets('t', basket, item, min_count := 1, max_itemsets := 10000)").fetchall()
