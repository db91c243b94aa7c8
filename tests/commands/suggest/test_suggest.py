"""Completing carts from published rules."""

import pandas
import pyarrow

import basketsql
from tests.commands.related.oracle import sureness
from tests.helpers import cli, mine_t, records, store


def test_a_suggestion_comes_once(con):
    store(con, ["pr"] * 2 + ["qr"] * 2 + ["s"])
    mine_t(con, min_count=2, min_confidence=1, into="a").close()
    assert [row[:3] for row in basketsql.suggest("a", db=con, cart=["p", "q", "z"]).fetchall()] == [
        ("r", 1, 1.25)
    ]


def test_suggestions_follow_the_definition(shop):
    rules = records(basketsql.show("mart.affinity", db=shop))
    carts = {1: ["bread", "jam", "ketchup"], 2: ["nori", "flour", "flour", None], 3: ["unheard of"]}
    expected = {}
    for rule in sorted(rules, key=sureness):
        for cart, held in carts.items():
            if set(rule["antecedent"]) <= set(held):
                expected |= {
                    (cart, item): rule["confidence"] for item in rule["consequent"] if item not in held
                }
    frame = pandas.DataFrame({"cart": list(carts), "held": list(carts.values())})
    for source in (frame, frame.explode("held")):
        found = records(basketsql.suggest("mart.affinity", db=shop, carts=source, basket="cart", item="held"))
        assert ({(row["cart"], row["item"]): row["confidence"] for row in found}, len(found)) == (
            expected,
            len(expected),
        )
    best = cli(
        "suggest", "mart.affinity", "--db", shop, "--cart", "nori", "--top", "1", "--format", "csv"
    ).stdout
    assert [line.split(",")[0] for line in best.splitlines()] == ["item", "wasabi"]


def test_carts_get_their_own_segments_rules_and_match_labels(con):
    con.execute(
        "CREATE TABLE t AS SELECT range AS basket, range // 2 AS shop, unnest([9, range // 2]) AS item FROM range(4)"
    )
    mine_t(con, by="shop", label="'n' || item", into="a").close()
    assert [row[:2] for row in basketsql.suggest("a", db=con, cart="n9").fetchall()] == [(0, 0), (1, 1)]
    carts = basketsql.suggest("a", db=con, carts="SELECT 1 AS shop, 5 AS id, 9 AS x", basket="id", item="x")
    assert (carts.columns[:3], [row[:3] for row in carts.fetchall()]) == (["shop", "id", "item"], [(1, 5, 1)])


def test_carts_that_match_nothing_get_a_warning(con, caplog):
    store(con, ["pq", "pq"])
    mine_t(con, by="'north' AS region", into="a").close()
    carts = (
        "FROM (VALUES (1, 'P', 'north'), (1, 'z', 'north'), (2, 'p', 'south')) AS carts (cart, item, region)"
    )
    assert basketsql.suggest("a", db=con, carts=carts, basket="cart", item="item").fetchall() == []
    assert caplog.messages == [
        "carts: no frequent item matches 'P' and 1 more",
        "carts: no segment matches 'south'",
    ]


def test_carts_can_be_a_stream_that_is_read_only_once(con):
    store(con, ["pq", "pq"])
    mine_t(con, into="a").close()
    carts = pyarrow.table({"cart": [1], "item": ["p"]}).to_reader()
    found = basketsql.suggest("a", db=con, carts=carts, basket="cart", item="item")
    assert [row[:2] for row in found.fetchall()] == [(1, "q")]


def test_a_cart_holds_its_items_parents_and_is_never_offered_them(con):
    store(con, [["cheddar", "wine"]] * 3 + [["brie", "wine"]])
    aisle = "CASE item WHEN 'wine' THEN 'Drinks' ELSE 'Cheese' END AS aisle"
    mine_t(con, taxonomy=aisle, min_count=2, into="a").close()
    for cart, offered in [(["cheddar", "wine"], set()), (["brie"], {"wine", "aisle=Drinks"})]:
        assert {row[0] for row in basketsql.suggest("a", db=con, cart=cart).fetchall()} == offered


def test_a_rule_of_three_baskets_does_not_lead(con):
    store(con, ["abx"] * 3 + ["ay"] * 80 + ["a"] * 17)
    with mine_t(con) as result:
        offered = basketsql.suggest(result, cart=["a", "b"])
        assert offered.columns == ["item", "confidence", "lift", "rule", "label"]
        assert [row[:2] for row in offered.fetchall()] == [("y", 0.8), ("x", 1.0)]
