"""Faults that users of other miners have met."""

import pandas
import pytest

import basketsql
from tests.helpers import digest, mine_t, mined, records, store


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


def test_padding_is_not_mined(con):
    frame = pandas.DataFrame({"basket": [1, 1, 2, 2, 3], "item": [1.0, float("nan"), 1.0, 2.0, float("nan")]})
    in_frame = digest(basketsql.mine(frame, basket="basket", item="item", min_count=1))
    in_table = mined(con, [[1.0, None], [1.0, 2.0], [float("nan")]], min_count=1)
    for found in (in_frame, in_table):
        assert (found.itemsets, found.summary["baskets"]) == ({"1.0": 2, "2.0": 1, "1.02.0": 1}, 3)
        assert found.summary["warnings"] == ["NULL items, which are no item but whose baskets count: 2"]


def test_item_in_every_basket(con):
    assert mined(con, ["pq", "pr", "p"], min_count=1).rules["q=>p"]["lift"] == 1


def test_no_hidden_length_cap(con):
    found = mined(con, [list(range(12))] * 2, min_count=2, rules=False)
    assert found.summary["itemsets"] == sum(level["frequent"] for level in found.summary["levels"]) == 4095


def test_candidates_are_not_repeated(con):
    levels = mined(con, ["pqrs"] * 2, min_count=2).summary["levels"]
    assert [level["candidates"] for level in levels] == [4, 6, 4, 1]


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


def test_memory_follows_the_rows_and_not_items_times_baskets(con):
    con.execute("CREATE TABLE t AS SELECT range AS basket, unnest([0, range]) AS item FROM range(1, 100001)")
    assert digest(mine_t(con, min_count=2, memory_limit="200MB")).itemsets == {"0": 100_000}


def test_items_are_never_joined_as_text(con):
    store(con, [["a,b", "c"], ["a,b", "c"], ["a", "b,c"]])
    mine_t(con, min_count=1, into="out").close()
    assert con.sql("SELECT items, count FROM out_itemsets WHERE length = 2").fetchall() == [
        (["a,b", "c"], 2),
        (["a", "b,c"], 1),
    ]
    assert con.sql("SELECT count(DISTINCT rule_id) FROM out_rules").fetchall() == [(4,)]


def test_absence_is_not_mined(con):
    source = "FROM (VALUES (1, 1, 0), (1, 1, 0), (0, 0, 1)) v(p, q, r)"
    assert set(digest(basketsql.mine(source, layout="onehot", min_count=2, min_confidence=1)).rules) == {
        "p=>q",
        "q=>p",
    }


def test_equal_values_in_two_columns_stay_apart():
    with basketsql.mine("SELECT 1 AS a, 1 AS b", layout="attributes", min_count=1) as result:
        assert [row["item"] for row in records(result.items)] == ["a=1", "b=1"]
