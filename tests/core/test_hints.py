"""A run that finds nothing says how near it came."""

import pytest

from tests.helpers import mine_t, mined, store


def test_nothing_frequent_gives_typed_tables_and_a_hint(con):
    store(con, [[1], [2], [3]])
    with mine_t(con, min_support=0.5) as result:
        assert result.itemsets.fetchall() == result.rules.fetchall() == result.items.fetchall() == []
        assert list(map(str, result.itemsets.types)) == ["INTEGER[]", "INTEGER", "BIGINT", "DOUBLE"]
        assert "the best item, '1', is in 1 of 3 baskets" in result.summary["warnings"][0]


@pytest.mark.parametrize(
    ("baskets", "options", "hint"),
    [
        (
            ["pq"] * 2 + ["p", "q"] * 3,
            {"min_count": 3},
            "the best, 'p' with 'q', is in 2 of 8 baskets (25.00%); try min_count=2",
        ),
        (["pq"] * 2 + ["p", "q"] * 2, {"min_confidence": 0.9}, "highest confidence is 50.0%"),
        (
            ["pq"] * 2 + ["p"] * 3,
            {"min_count": 3},
            "only one item is frequent: the next item, 'q', is in 2 of 5",
        ),
        (["p", "q"] * 2, {}, "no basket holds two frequent items"),
    ],
)
def test_no_rules_says_how_near_it_came(con, baskets, options, hint):
    (warning,) = mined(con, baskets, **options).summary["warnings"]
    assert hint in warning
