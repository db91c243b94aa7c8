from collections import Counter, defaultdict

import duckdb
import pytest

import basketsql
from basketsql import InputError
from basketsql.commands.recommend import matching
from tests.commands.recommend.checks import check_same_as_duckdb
from tests.helpers import cli, page_contents, page_rows, records, scratch_tables, store

SALES = {
    "customer": "customer_id",
    "basket": "order_id",
    "item": "product",
    "taxonomy": ["subclass", "class"],
    "value": "amount",
}
TINY = {"customer": "customer", "item": "item"}


def tables(result):
    with result:
        return [records(getattr(result, name)) for name in ("recommendations", "customers", "clusters")]


@pytest.fixture(scope="module")
def sales(shop):
    with duckdb.connect(shop, read_only=True) as con:
        yield con


@pytest.fixture(scope="module")
def held_out(sales):
    result = basketsql.recommend(
        "sales", db=sales, **SALES, holdout="month > 9", eligible="class <> 'Drinks'", clusters=7
    )
    return result.summary, *tables(result)


def bought(sales, where):
    owned = defaultdict(set)
    for customer, product in sales.sql(
        f"SELECT DISTINCT customer_id, product FROM sales WHERE {where}"
    ).fetchall():
        owned[customer].add(product)
    return owned


def test_lists_hold_only_eligible_products_never_bought(sales, held_out):
    _, picks, customers, _ = held_out
    owned, drinks = bought(sales, "month <= 9"), set().union(*bought(sales, "class = 'Drinks'").values())
    assert [row for row in picks if row["item"] in owned[row["customer"]] | drinks or not row["reason"]] == []
    assert {row["customer"] for row in customers} == {row["customer"] for row in picks} == set(owned)
    assert Counter(row["rank"] for row in picks)[10] >= len(owned) - 1


def test_precision_follows_its_definition_and_beats_popularity(sales, held_out):
    summary, picks, _, _ = held_out
    before, after = bought(sales, "month <= 9"), bought(sales, "month > 9")
    both = set(before) & set(after)
    buyers = Counter(
        product for owned in bought(sales, "month <= 9 AND class <> 'Drinks'").values() for product in owned
    )
    ranking = sorted(buyers, key=lambda product: (-buyers[product], product))
    popular = sum(
        len(after[who] & set([each for each in ranking if each not in before[who]][:10])) for who in both
    )
    hits = sum(row["item"] in after[row["customer"]] for row in picks)
    assert summary["holdout"] == {
        "customers": len(both),
        "precision": hits / (10 * len(both)),
        "popularity_precision": popular / (10 * len(both)),
    }
    assert hits > popular


def test_held_out_rows_shape_nothing_and_threads_change_nothing(sales, held_out):
    result = basketsql.recommend(
        "sales", db=sales, **SALES, where="month <= 9", eligible="class <> 'Drinks'", clusters=7, threads=1
    )
    assert tables(result) == list(held_out[1:])


def test_clusters_find_the_planted_lifestyles(sales, held_out):
    _, picks, customers, clusters = held_out
    lifestyles = dict(sales.sql("SELECT customer_id, lifestyle FROM dim_customer").fetchall())
    together = Counter((row["cluster"], lifestyles[row["customer"]]) for row in customers).most_common(5)
    assert len({cluster for (cluster, _), _ in together}) == 5
    assert sum(count for _, count in together) > 0.75 * len(customers)
    pets = next(cluster for (cluster, lifestyle), _ in together if lifestyle == "pet owner")
    assert "Pet food" in clusters[pets - 1]["description"]
    assert any(row["item"] == "pasta sauce" and row["reason"].startswith("bought spaghetti") for row in picks)


def test_everyone_gets_a_list_however_little_or_much_they_bought(con, monkeypatch):
    monkeypatch.setattr(matching, "_LIST_LENGTH", 2)
    con.execute("""CREATE TABLE t AS SELECT c AS customer, i AS item FROM range(6) x(c), range(6) y(i) WHERE i <= c
                   UNION ALL VALUES (9, NULL), (NULL, 1)""")
    picks, _, _ = tables(
        basketsql.recommend(
            "t", db=con, **TINY, top=2, clusters=20, item_where="item <> 0", exclude=5, into="a"
        )
    )
    lists = {who: {row["item"] for row in picks if row["customer"] == who} for who in (0, 2, 3, 4, 9)}
    assert lists == {0: {1, 2}, 2: {3, 4}, 3: {4}, 4: set(), 9: {1, 2}}
    assert (len(con.table("a_customers")), scratch_tables(con)) == (7, [])


def test_an_empty_source(con):
    con.execute("CREATE TABLE t (customer INT, item TEXT)")
    with pytest.raises(InputError, match="allow_empty"):
        basketsql.recommend("t", db=con, **TINY)
    assert tables(basketsql.recommend("t", db=con, **TINY, allow_empty=True)) == [[], [], []]


def test_on_the_command_line(tmp_path):
    (tmp_path / "s.csv").write_text("who,what,day\n007,tea,1\n007,jam,2\n7,tea,1\n7,jam,1\n")
    done = cli(
        "recommend",
        tmp_path / "s.csv",
        "--customer",
        "who",
        "--item",
        "what",
        "--holdout",
        "day = 2",
        "--top",
        "1",
    )
    assert done.stdout.splitlines()[2].split()[:3] == ["007", "1", "jam"]
    assert "holdout precision: 100.00%" in done.stderr


def test_an_infinite_amount_is_refused(con):
    with pytest.raises(InputError, match="value must be finite"):
        basketsql.recommend(
            "SELECT 1 AS c, 1 AS i, 'inf'::DOUBLE AS v", db=con, customer="c", item="i", value="v"
        )


def test_items_that_share_a_label_are_told_apart_by_their_ids(con):
    store(con, [[1, 3]] * 20 + [[2, 4]] * 20 + [[1], [2]])
    label = "CASE WHEN item < 3 THEN 'milk' ELSE 'n' || item END"
    with basketsql.recommend("t", db=con, customer="basket", item="item", label=label, top=1) as result:
        reasons = result.recommendations.filter("customer >= 40").select("reason").fetchall()
    assert [reason.partition(":")[0] for (reason,) in reasons] == ["bought milk [1]", "bought milk [2]"]


def test_every_engine_gives_the_same_lists_and_clusters_and_publishes_them(engine, duck, tmp_path):
    clusters = check_same_as_duckdb(engine, duck, into="mart.offers")
    assert records(basketsql.show("mart.offers", db=engine.db, show="clusters")) == clusters
    page = page_contents(basketsql.report("mart.offers", db=engine.db, output=tmp_path / "r.html"))
    assert len(page_rows(page["parts"]["recommend"], "clusters")) == 3
