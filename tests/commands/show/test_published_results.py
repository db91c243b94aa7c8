"""`show`, `suggest` and `report`."""

import pandas
import pytest

import basketsql
from basketsql import InputError
from tests.helpers import cli, mine_t, scratch_tables, store


def test_product_report(con):
    con.execute("""CREATE TABLE t AS SELECT range AS basket, item FROM range(2000),
                   (VALUES ('bread', 1800), ('butter', 1700), ('jam', 1400), ('beer', 400), (NULL, 2000)) v(item, n) WHERE range < n""")
    mine_t(con, into="a", min_confidence=0.9).close()
    report = (
        basketsql.show("a", db=con, item="bread", order_by="confidence")
        .select("other, count, support, round(confidence, 3)")
        .fetchall()
    )
    assert report == [("butter", 1700, 0.85, 0.944), ("jam", 1400, 0.7, 0.778), ("beer", 400, 0.2, 0.222)]
    assert scratch_tables(con) == []


def test_show_on_a_file(shop):
    assert (
        cli("show", "mart.affinity", "--db", shop, "--item", "bread").stdout.splitlines()[2].split()[0]
        == "jam"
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
