"""Thresholds are inclusive and exact, and nothing else caps the answer."""

import pytest

from tests.helpers import mined


@pytest.mark.parametrize(
    ("baskets", "options", "itemsets"),
    [
        (["pq"] * 7 + ["r"] * 93, {"min_support": 0.07}, {"p": 7, "q": 7, "pq": 7, "r": 93}),
        (["pq"] * 3 + ["r"] * 46, {"min_support": 3 / 49}, {"p": 3, "q": 3, "pq": 3, "r": 46}),
        (["pq"] * 5 + ["r"] * 2, {"min_support": "5/7"}, {"p": 5, "q": 5, "pq": 5}),
        (["pq"] * 2 + ["r"] * 2, {"min_support": 0.5}, {"p": 2, "q": 2, "r": 2, "pq": 2}),
        (["ppppq", "p", "q", "r"], {"min_count": 1}, {"p": 2, "q": 2, "r": 1, "pq": 1}),
        (["pppppq", "q", "q"], {"min_count": 2}, {"q": 3}),
        (["pq", "pr", "p"], {"min_count": 2}, {"p": 3}),
    ],
)
def test_itemsets(con, baskets, options, itemsets):
    assert mined(con, baskets, **options).itemsets == itemsets


@pytest.mark.parametrize(
    ("baskets", "options", "rules"),
    [
        (["pq"] * 3 + ["p", "r"], {"min_confidence": 0.75}, {"p=>q", "q=>p"}),
        (["pq"] * 2 + ["p", "r"], {"min_count": 2, "min_confidence": 1}, {"q=>p"}),
        (["pqr"] * 4 + ["pq", "pr", "qr"], {"min_count": 4, "min_confidence": 0.9}, set()),
        (
            ["pqr"] * 2 + ["p"] * 3,
            {"min_count": 2, "min_confidence": 0.9},
            {"q=>p", "r=>p", "q=>r", "r=>q", "pq=>r", "pr=>q", "qr=>p", "q=>pr", "r=>pq"},
        ),
        (["pq", "p", "q"] + ["r"] * 2, {"min_count": 1, "min_lift": 1.25}, {"p=>q", "q=>p"}),
    ],
)
def test_rules(con, baskets, options, rules):
    assert set(mined(con, baskets, **options).rules) == rules


def test_item_in_every_basket(con):
    assert mined(con, ["pq", "pr", "p"], min_count=1).rules["q=>p"]["lift"] == 1


def test_no_hidden_length_cap(con):
    found = mined(con, [list(range(12))] * 2, min_count=2, rules=False)
    assert found.summary["itemsets"] == sum(level["frequent"] for level in found.summary["levels"]) == 4095


def test_candidates_are_not_repeated(con):
    levels = mined(con, ["pqrs"] * 2, min_count=2).summary["levels"]
    assert [level["candidates"] for level in levels] == [4, 6, 4, 1]
