"""What a finding must pass, and what its p-value allows for."""

from math import log

import pytest

from tests.counted import pair, store_counted
from tests.helpers import key, mine_t, records
from tests.steps import run_step, table


def p_values(con, **options):
    """In order of rank."""
    with mine_t(con, **options) as result:
        return {key(row["items"]): row["p_value"] for row in records(result.findings)}


def test_one_customers_baskets_count_as_one_and_a_basket_with_no_customer_stands_alone(con):
    """Four items make six pairs, which get half of the allowed chance: as if there were twelve tests."""
    store_counted(con, {"ab": 50, "cd": 30}, total=500)
    plain, grouped = p_values(con), p_values(con, customer="if(place < 50, place // 5, NULL)")
    assert (list(plain), list(grouped)) == (["ab", "cd"], ["cd", "ab"])
    assert log(grouped["ab"] / 12) == pytest.approx(log(plain["ab"] / 12) / 5)
    assert log(grouped["cd"]) == pytest.approx(log(plain["cd"]))


def test_a_class_rule_answers_for_each_class_with_any_frequent_items(con):
    """Three classes, and four items that reach the count that the run settled on."""
    items = table(
        "segment may_be_right count lowest",
        *[(1, True, 50, 2)] * 3,
        *[(1, False, 10, 2)] * 4,
        (1, False, 9, 2),
    )
    rows = run_step(
        con, "findings/significance.corrections", items=items, min_count=10, longest=3, has_classes=True
    )
    assert {row["length"]: row["log_tests"] for row in rows} == pytest.approx(
        {2: log(2 * 3 * 4), 3: log(6 * 3 * 6)}
    )


def test_items_that_avoid_each_other_are_no_finding(con):
    store_counted(con, pair(100, 1000), total=2000)
    assert p_values(con, min_confidence=0.1) == {}


def test_each_item_of_a_finding_makes_a_significant_pair(con):
    """z is in half of the baskets with x, half of those with y and half of all, though in all those with both."""
    store_counted(con, {"xyz": 200, "x": 200, "y": 200, "z": 800}, total=2000)
    assert list(p_values(con, measures="adjusted_lift")) == ["xy"]


def test_a_triple_does_not_replace_a_pair_that_says_far_more_and_is_not_told_twice(con):
    store_counted(con, {"xy": 300, "xyz": 100, "wxy": 90}, total=3000)
    assert [items for items in p_values(con) if {"x", "y"} <= set(items)] == ["xy", "xyz"]


def test_an_item_that_goes_with_everything_pulls_little_on_a_theme(con):
    hub = [(n, 99.0, [2, n]) for n in (4, 5, 6)]
    findings = table("itemset strength codes", (1, 30.0, [1, 2]), (2, 20.0, [1, 3]), *hub)
    nodes = table("code node", *((n, n) for n in range(1, 7)))
    ties = run_step(con, "findings/themes.ties", findings=findings, nodes=nodes)
    assert max((row["weight"], row["other"]) for row in ties if row["node"] == 1)[1] == 3
