import random
from collections import Counter, defaultdict
from statistics import mean

import duckdb
import pyarrow
import pytest

import basketsql
from basketsql import InputError
from basketsql.core.clustering import grouping
from tests.commands.cluster.checks import check_same_as_duckdb
from tests.commands.cluster.planted import planted_baskets, planted_rows
from tests.helpers import cli, page_contents, page_rows, records, scratch_tables, store

LONG = {"basket": "basket", "item": "item"}
METHODS = ["kmeans", "neural", "demographic"]


def tables(source, **options):
    with basketsql.cluster(source, **options) as result:
        return result.summary, *(
            records(getattr(result, name)) for name in ("members", "clusters", "cluster_items")
        )


def in_long_rows(baskets):
    return pyarrow.Table.from_pylist(
        [{"basket": n, "item": item} for n, own in enumerate(baskets) for item in own]
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("make", "groups"), [(planted_baskets, 2), (planted_baskets, 6), (planted_rows, 4)])
def test_planted_groups_are_found_and_counted(method, make, groups):
    table, truth, options = make(groups, groups=groups, members=600)
    _, members, clusters, _ = tables(table, **options, method=method)
    together = Counter(zip((row["cluster"] for row in members), truth, strict=True)).most_common(groups)
    assert len(clusters) == len({group for (_, group), _ in together}) == groups
    assert sum(count for _, count in together) >= 0.97 * len(truth)


@pytest.mark.parametrize("key", ["order_id", "customer_id"])
def test_every_figure_follows_its_definition(shop, key):
    options = {"basket": "order_id", "customer": "customer_id" if key == "customer_id" else None}
    with duckdb.connect(shop, read_only=True) as con:
        rows = con.sql(f"SELECT {key}, product, amount FROM sales WHERE month = 3").fetchall()
        _, members, clusters, items = tables(
            "sales", db=con, **options, item="product", value="amount", where="month = 3"
        )
    held, spent, inside = defaultdict(set), Counter(), defaultdict(list)
    for member, item, amount in rows:
        held[member].add(item)
        spent[member] += float(amount)
    for row in members:
        inside[row["cluster"]].append(row[key])
    assert [row[key] for row in members] == sorted(held)
    assert [row["members"] for row in clusters] == sorted(map(len, inside.values()), reverse=True)
    assert len({row["name"] for row in clusters}) == len(clusters) > 3
    for row in clusters:
        own = inside[row["cluster"]]
        figures = [len(own) / len(held), mean(len(held[each]) for each in own), mean(map(spent.get, own))]
        assert [row["share"], row["mean_items"], row["mean_value"]] == pytest.approx(figures)
    for row in items:
        share, usual = (
            mean(row["item"] in held[each] for each in own) for own in (inside[row["cluster"]], held)
        )
        assert (row["share"], row["lift"]) == pytest.approx((share, share / usual))
        assert row["lift"] > 1.1


def test_the_order_of_rows_and_the_threads_change_nothing_though_only_a_sample_is_learnt_from(monkeypatch):
    monkeypatch.setattr(grouping, "_MOST_SAMPLED", 200)
    table, _, options = planted_baskets(1, groups=12, members=900, stray=4)
    turned = table.take(list(reversed(range(len(table)))))
    first = tables(table, **options)[1:]
    assert first == tables(turned, **options, threads=1)[1:]
    assert len(first[0]) == 900


def test_on_the_map_clusters_that_share_items_are_neighbours():
    rng = random.Random(1)
    steps = [rng.randrange(9) for _ in range(1800)]
    # Nine groups lie on a grid, and each shares the items of its row and of its column.
    baskets = [
        [
            f"own{step}",
            *(
                f"{axis}{at + rng.randrange(2)}-{n}"
                for axis, at in zip("rc", divmod(step, 3), strict=True)
                for n in range(3)
            ),
        ]
        for step in steps
    ]
    _, members, clusters, _ = tables(in_long_rows(baskets), **LONG, method="neural")
    cell = {row["cluster"]: (row["grid_row"], row["grid_column"]) for row in clusters}
    assert set(cell.values()) <= {(row, column) for row in (1, 2, 3) for column in (1, 2, 3)}
    assert len(set(cell.values())) == len(cell) > 6
    apart = defaultdict(list)
    for a, b in (rng.sample(range(1800), 2) for _ in range(4000)):
        here, there = cell[members[a]["cluster"]], cell[members[b]["cluster"]]
        apart[abs(here[0] - there[0]) + abs(here[1] - there[1])].append(len({*baskets[a]} & {*baskets[b]}))
    shared = [mean(apart[distance]) for distance in (1, 2, 3)]
    assert shared[0] > 1.2 * shared[1] > 1.2**2 * shared[2]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("count", "sizes"), [(40, [3]), (3000, [1, 2, 5, 9])])
def test_data_with_no_groups_is_not_dressed_up_as_nine(method, count, sizes):
    rng, weights = random.Random(count), [1 / n for n in range(1, 21)]
    table = in_long_rows(rng.choices(range(20), weights, k=rng.choice(sizes)) for _ in range(count))
    summary, _, clusters, items = tables(table, **LONG, method=method)
    assert ([row["name"] for row in clusters], items, summary["differ"]) == (["all baskets"], [], False)
    assert "hardly differ" in summary["warnings"][0]


def test_attributes_that_are_independent_are_one_cluster_unless_more_are_asked_for():
    rng = random.Random(1)
    table = pyarrow.Table.from_pylist([{f"a{n}": rng.choice("aab") for n in range(8)} for _ in range(800)])
    assert len(tables(table, layout="attributes")[2]) == 1
    summary, members, clusters, _ = tables(table, layout="attributes", clusters=3, method="kmeans")
    assert (len(clusters), list(members[0])) == (3, ["row", "cluster"])
    assert "hardly differ" in summary["warnings"][0]


def test_one_very_distinct_group_does_not_hide_the_others():
    table, _, options = planted_baskets(1, groups=4, members=800, own=30, drawn=5)
    fuel = pyarrow.Table.from_pylist([{"basket": 1000 + n, "item": "fuel"} for n in range(400)])
    assert len(tables(pyarrow.concat_tables([table, fuel]), **options)[2]) >= 5


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("baskets", "expected"),
    [
        (["ab"], {"all baskets": 1}),
        (["ab", "cd", "ef"], {"all baskets": 3}),
        (["a"] * 30, {"all baskets": 30}),
        ([[None]] * 3, {"all baskets": 3}),
        (["ab"] * 3 + ["cd"] * 2, {"a, b": 3, "c, d": 2}),
        (["a"] * 9 + ["b"] * 8 + ["c"] * 2, {"a": 9, "b": 8, "c": 2}),
        (["ab"] * 9 + ["cd"] * 8 + [[None]] * 7, {"a, b": 9, "c, d": 8, "no items": 7}),
    ],
)
def test_few_baskets_one_item_and_empty_baskets(con, method, baskets, expected):
    store(con, baskets)
    _, members, clusters, _ = tables("t", db=con, **LONG, method=method)
    assert {row["name"]: row["members"] for row in clusters} == expected
    assert (len(members), scratch_tables(con)) == (len(baskets), [])


def test_an_empty_source(con):
    con.execute("CREATE TABLE t (basket INT, item TEXT)")
    with pytest.raises(InputError, match="allow_empty"):
        basketsql.cluster("t", db=con, **LONG)
    assert tables("t", db=con, **LONG, allow_empty=True, method="neural")[1:] == ([], [], [])


def test_parents_make_the_groups_and_what_is_excluded_makes_none(con):
    store(con, [[f"{'ab'[n % 2]}{n}", "bag" * (n % 4 < 2) or "box"] for n in range(40)])
    given = {
        "taxonomy": "CASE WHEN item ~ '.[0-9]+' THEN item[1] ELSE item END AS aisle",
        "exclude": ["aisle=bag", "aisle=box"],
    }
    _, _, clusters, items = tables("t", db=con, **LONG, **given)
    assert sorted(row["name"] for row in clusters) == ["a", "b"]
    assert sorted((row["item"], row["label"], row["lift"]) for row in items) == [
        ("aisle=a", "a", 2),
        ("aisle=b", "b", 2),
    ]


def test_a_window_cuts_a_customers_history_and_not_the_customer(con):
    con.execute("""CREATE TABLE t AS SELECT c AS cluster, DATE '2024-01-01' + d::INT AS day, 'p' || d // 20 AS item
                   FROM range(4) x(c), range(40) y(d)""")
    summary, members, clusters, _ = tables(
        "t", db=con, customer="cluster", item="item", time="day", window="10 days"
    )
    assert (summary["as_of"], clusters[0]["mean_items"]) == ("2024-02-09", 1)
    assert members == [{"basket_1": n, "cluster": 1} for n in range(4)]


def test_a_rerun_may_change_the_key_and_the_method_but_not_replace_recommends_clusters(con):
    store(con, ["ab", "cd"] * 5)
    for options in (
        {"method": "neural"},
        {"customer": "basket % 2 AS who"},
        {"basket": ["basket", "1 AS shop"]},
        {},
    ):
        basketsql.cluster("t", db=con, **LONG | options, into="a", max_drop=1).close()
    assert con.table("a_members").columns == ["basket", "cluster"]
    with pytest.raises(InputError, match="a_clusters exists and is part of another result"):
        basketsql.recommend("t", db=con, customer="basket", item="item", into="a")


def test_the_first_screen_gives_each_kinds_share_of_trips_and_of_money(tmp_path):
    lines = [
        f"{n},{item},{paid}"
        for n in range(8)
        for item, paid in ([("fuel", 30)], [("tea", 4), ("jam", 6)])[n < 6]
    ]
    (tmp_path / "s.csv").write_text("\n".join(["bill,what,paid", *lines]))
    done = cli("cluster", tmp_path / "s.csv", "--basket", "bill", "--item", "what", "--value", "paid")
    assert [line.split() for line in done.stdout.splitlines()[2:4]] == [
        ["1", "jam,", "tea", "6", "75.0%", "50.0%", "2.00", "10.00"],
        ["2", "fuel", "2", "25.0%", "50.0%", "1.00", "30.00"],
    ]


@pytest.mark.sampled(spark=1)
@pytest.mark.parametrize(
    "options",
    [
        {"method": "demographic", "taxonomy": "aisle"},
        {"method": "neural", "customer": "who", "clusters": 4},
        {},
    ],
)
def test_every_engine_gives_the_same_clusters_and_publishes_them(engine, duck, tmp_path, options):
    members = check_same_as_duckdb(engine, duck, into="mart.kinds", **options)
    assert records(basketsql.show("mart.kinds", db=engine.db, show="members")) == members
    page = page_contents(basketsql.report("mart.kinds", db=engine.db, output=tmp_path / "r.html"))
    assert sum(row["members"] for row in page_rows(page["parts"]["cluster"], "clusters")) == len(members)


def test_the_suggested_command_groups_the_baskets_though_there_are_customers(shop):
    said = cli("cluster", "sales", "--db", shop).stderr.partition("try: ")[2]
    assert "--basket order_id" in said
    assert "--customer" not in said


def test_a_cluster_of_refunds_has_a_negative_share_of_the_money(tmp_path):
    lines = [f"{n},{'tea,10' if n < 6 else 'coupon,-1'}" for n in range(8)]
    (tmp_path / "s.csv").write_text("\n".join(["bill,what,paid", *lines]))
    done = cli("cluster", tmp_path / "s.csv", "--basket", "bill", "--item", "what", "--value", "paid")
    assert "-3.45%" in done.stdout


def test_what_only_one_member_has_marks_no_cluster_and_stays_off_the_page(tmp_path):
    table, _, options = planted_rows(1, groups=3, members=90)
    table = table.select(range(5)).append_column("mail", [[f"secret{n}" for n in range(90)]])
    with (
        basketsql.cluster(table, **options, clusters=40, method="kmeans") as small,
        basketsql.cluster(table, **options) as large,
    ):
        assert "secret" not in str(records(large.cluster_items.filter("cluster = 1")))
        for result in (small, large):
            assert "secret" not in str(page_contents(basketsql.report(result, output=tmp_path / "r.html")))


@pytest.mark.parametrize("twin", "bceh")
def test_two_related_attributes_among_others_make_groups(twin):
    rng = random.Random(1)
    rows = [{name: rng.choice("xy") for name in "abcdefgh"} for _ in range(600)]
    table = pyarrow.Table.from_pylist([row | {twin: row["a"]} for row in rows])
    assert tables(table, layout="attributes")[0]["differ"]
