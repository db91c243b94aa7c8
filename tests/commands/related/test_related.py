import shutil

import pytest

import basketsql
from basketsql import InputError, LimitError
from basketsql.commands.related import ranging
from tests.helpers import mine_t, records, run_cli, scratch_tables, store

LONG = {"basket": "basket", "item": "item"}
DEMO = ["--basket=order_id", "--item=product", "--taxonomy=subclass", "--customer=customer_id"]


def test_a_hand_worked_list(con):
    """p is in 3 baskets with a companion, where q has 1 + 1/2 of the weight, against a share of 2 in 12."""
    store(con, ["pq", "pqr", "pr", "r", "r", "r", "r", "s"])
    with basketsql.related("t", db=con, **LONG, top=2) as result:
        first, second = records(basketsql.show(result, item="p"))
    assert (first["other"], first["count"], first["basis"]) == ("q", 2, "item")
    assert first["gain"] == pytest.approx((1.5 - 3 * 2 / 12) / (3 + 30))
    assert (second["other"], second["count"], second["score"], second["basis"]) == ("r", 2, 0, "popular")


def test_the_demo_gives_its_planted_companions_and_alternatives(shop, tmp_path, capsys):
    db = shutil.copy(shop, tmp_path)
    run_cli("related", "sales", "--db", db, *DEMO, "--holdout=month > 9", "--into=mart.box")
    printed = capsys.readouterr().out
    assert "items with a list" in printed
    assert "Holdout: a hidden item" in printed
    for table, one, other in [("related", "salsa", "tortilla chips"), ("alternatives", "feta", "halloumi")]:
        for item, expected in ((one, other), (other, one)):
            assert records(basketsql.show("mart.box", db=db, item=item, show=table))[0]["other"] == expected
    assert records(basketsql.suggest("mart.box", db=db, cart=["nori", "wasabi"]))[0]["item"] == "sushi rice"
    assert basketsql.show("mart.box", db=db, show="items").columns[3:] == ["customers", "exclusive_customers"]
    with pytest.raises(InputError, match=r"no item of mart\.box matches 'fetta'.*feta"):
        basketsql.show("mart.box", db=db, item="fetta")


def test_a_cart_of_unknown_items_or_of_none_gets_the_best_sellers(con, caplog):
    store(con, ["pq", "q", "r"])
    basketsql.related("t", db=con, **LONG, top=1, into="a").close()
    carts = "FROM (VALUES (1, ['new']), (2, []), (3, NULL), (4, ['q']), (NULL, ['q'])) AS carts (cart, held)"
    found = basketsql.suggest("a", db=con, carts=carts, basket="cart", item="held")
    assert found.columns == ["cart", "item", "label", "score"]
    assert found.select("cart, item").fetchall() == [(1, "q"), (2, "q"), (3, "q"), (4, "p")]
    assert caplog.messages == ["rows skipped for a NULL in their key: 1", "carts: no item matches 'new'"]


@pytest.mark.parametrize(
    ("holdout", "message"),
    [
        ("true", "nothing to learn from"),
        ("false", "no row meets it"),
        ("basket = 1", "none of its baskets has two"),
    ],
)
def test_a_holdout_that_cannot_be_measured_is_refused(con, holdout, message):
    store(con, ["pq", "pp"])
    with pytest.raises(InputError, match=message):
        basketsql.related("t", db=con, **LONG, holdout=holdout)
    assert scratch_tables(con) == []


def test_work_past_a_limit_is_refused(con, monkeypatch):
    store(con, ["pqr"])
    with pytest.raises(LimitError, match=r"basket 0 has 3 .* raise max_basket_size"):
        basketsql.related("t", db=con, **LONG, max_basket_size=2)
    monkeypatch.setattr(ranging, "_MOST_MEETINGS", 5)
    with pytest.raises(LimitError, match="6 pairs of one customer's items under one aisle"):
        basketsql.related("t", db=con, **LONG, customer="basket", taxonomy="'x' AS aisle")


def test_mine_and_related_never_replace_each_others_items(con):
    store(con, ["pq", "pq"])
    mine_t(con, into="a").close()
    basketsql.related("t", db=con, **LONG, into="b").close()
    for run in (lambda: basketsql.related("t", db=con, **LONG, into="a"), lambda: mine_t(con, into="b")):
        with pytest.raises(InputError, match="_items exists and is part of another result"):
            run()
    assert ("support" in con.table("a_items").columns, "support" in con.table("b_items").columns) == (
        True,
        False,
    )


def test_a_rerun_after_a_dump_leaves_no_old_alternatives(con):
    store(con, ["pq", "pq"])
    basketsql.related("t", db=con, **LONG, customer="basket", taxonomy="'x' AS aisle", into="a").close()
    assert len(con.table("a_alternatives").fetchall()) == 2
    for ending in ("related", "alternatives", "items", "runs"):
        con.execute(f"COMMENT ON TABLE a_{ending} IS NULL")
    basketsql.related("t", db=con, **LONG, into="a").close()
    assert con.table("a_alternatives").fetchall() == []


def test_other_layouts_exclusions_and_empty_sources(con):
    with basketsql.related(
        [["p", "q", "bag"], ["p", "q"], ["r"], ["r", "bag"]], exclude="bag", top=1
    ) as result:
        assert result.related.select("item, other").fetchall() == [("p", "q"), ("q", "p"), ("r", "p")]
    store(con, ["pq"])
    options = {"customer": "basket", "taxonomy": "item AS aisle", "value": "basket", "holdout": "basket > 0"}
    with basketsql.related("FROM t WHERE false", db=con, **LONG, **options, allow_empty=True) as result:
        assert (result.related.fetchall(), result.items.fetchall()) == ([], [])


def test_the_screen_asks_for_a_taxonomy_when_best_sellers_fill_the_lists(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("basket,item,aisle\n1,p,x\n1,q,x\n2,r,y\n")
    for flags, is_asked in ([], True), (["--taxonomy=aisle"], False):
        run_cli("related", tmp_path / "t.csv", "--basket=basket", "--item=item", *flags)
        assert ("Give --taxonomy" in capsys.readouterr().out) == is_asked
