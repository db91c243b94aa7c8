"""`show`, `suggest` and `report`."""

import sys

import pandas
import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.helpers import cli, mine_t, records, scratch_tables, store


def test_product_report(con):
    con.execute("""CREATE TABLE t AS SELECT range AS basket, item FROM range(2000),
                   (VALUES ('bread', 1800), ('butter', 1700), ('jam', 1400), ('beer', 400), (NULL, 2000)) v(item, n) WHERE range < n""")
    mine_t(con, into="a", min_confidence=0.9).close()
    report = (
        basketsql.show("a", db=con, item="bread")
        .select("other, count, support, round(confidence, 3)")
        .fetchall()
    )
    assert report == [("butter", 1700, 0.85, 0.944), ("jam", 1400, 0.7, 0.778), ("beer", 400, 0.2, 0.222)]
    assert scratch_tables(con) == []


def test_show_on_a_file(shop):
    assert (
        cli("show", "mart.affinity", "--db", shop, "--item", "bread").stdout.splitlines()[2].split()[0]
        == "butter"
    )
    assert "anchovies => capers" in cli("show", "MART.affinity", "--db", shop).stdout
    assert (
        '""source"": ""sales""'
        in cli("show", "mart.affinity", "--db", shop, "--show", "runs", "--format", "csv").stdout
    )
    assert (
        basketsql.show("mart.affinity", db=shop, show="itemsets", order_by="length", limit=1).fetchall()[0][1]
        == 4
    )


@pytest.mark.parametrize(
    "command", [basketsql.show, basketsql.report, lambda name, db: basketsql.suggest(name, db=db, cart="p")]
)
def test_a_missing_or_foreign_name(con, command):
    store(con, ["pq"] * 2)
    mine_t(con, into="affinity").close()
    con.execute("CREATE TABLE theirs_rules (x INT)")
    with pytest.raises(InputError, match=r"nothing is published as afinity.*nearest: affinity"):
        command("afinity", db=con)
    with pytest.raises(InputError, match="not published by basketsql"):
        command("theirs", db=con)


def test_an_unknown_item_offers_the_nearest(shop):
    with pytest.raises(InputError, match="nearest: bread"):
        basketsql.show("mart.affinity", db=shop, item="bred")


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
    for rule in sorted(rules, key=lambda rule: rule["confidence"]):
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


def test_report_keeps_other_files_safe(shop, tmp_path):
    (tmp_path / "mart.affinity.html").write_text("mine")
    assert "holds something" in cli("report", "mart.affinity", "--db", shop, cwd=tmp_path).stderr
    assert (
        "would overwrite the database"
        in cli("report", "mart.affinity", "--db", shop, "--output", shop).stderr
    )


def test_report_names_its_missing_extra(shop, monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly", None)
    with pytest.raises(InputError, match=r"basketsql\[report\]"):
        basketsql.report("mart.affinity", db=shop)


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


def test_relations_keep_the_rows_of_their_call_and_nothing_piles_up(con):
    store(con, ["pq", "pq"])
    mine_t(con, into="a").close()
    carts = pandas.DataFrame({"cart": [1], "item": ["p"]})
    shown = basketsql.show("a", db=con).select("rule")
    offers = [basketsql.suggest("a", db=con, carts=carts, basket="cart", item="item") for _ in range(3)]
    store(con, ["xy", "xy"])
    mine_t(con, into="a").close()
    assert shown.fetchall() == [("p => q",), ("q => p",)]
    assert [each.select("item").fetchall() for each in offers] == [[("q",)]] * 3
    assert (scratch_tables(con), con.sql("FROM duckdb_prepared_statements()").fetchall()) == ([], [])


def test_a_cart_holds_its_items_parents_and_is_never_offered_them(con):
    store(con, [["cheddar", "wine"]] * 3 + [["brie", "wine"]])
    aisle = "CASE item WHEN 'wine' THEN 'Drinks' ELSE 'Cheese' END AS aisle"
    mine_t(con, taxonomy=aisle, min_count=2, into="a").close()
    for cart, offered in [(["cheddar", "wine"], set()), (["brie"], {"wine", "aisle=Drinks"})]:
        assert {row[0] for row in basketsql.suggest("a", db=con, cart=cart).fetchall()} == offered
