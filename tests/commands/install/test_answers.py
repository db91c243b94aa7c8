"""pair_findings, goes_with and complete_cart give the rows, figures and order of their twins in Python."""

import random

import duckdb
import pytest

import basketsql
from tests.cases import seeded
from tests.commands.sql.test_statement_and_macros import assert_same, connection, load
from tests.core.findings.oracle import rows_with_patterns
from tests.helpers import mine_t, records, store
from tools import dbt_macros

COLUMNS = {"segment": "shop", "label": "brand", "customer": "customer"}


def chosen(rng, names):
    """Some columns: as a macro's arguments, and as options."""
    names = rng.sample(names, rng.randint(0, len(names)))
    options = {name: COLUMNS[name] for name in names if name != "segment"}
    by = {"by": "shop AS segment"} if "segment" in names else {}
    return "".join(f", {name} := {COLUMNS[name]}" for name in names), options | by


@seeded()
def test_pair_findings(seed):
    rng = random.Random(seed)
    arguments, options = chosen(rng, list(COLUMNS))
    numbers = rng.choice([{}, {"min_count": 2}, {"min_count": 20}])
    numbers |= {"min_customers": 9} if "customer" in options and seed % 2 else {}
    arguments += "".join(f", {name} := {value}" for name, value in numbers.items())
    options |= {"basket": "basket", "item": "item", "max_length": 2, "min_count": 5} | numbers
    rows = rows_with_patterns(rng, 900)
    # Many customers, since a few people's habits are no finding.
    rows = [
        row | {"customer": row["customer"] and row["customer"] + (row["basket"] or 0) % 60} for row in rows
    ]
    with connection(seed) as con:
        load(con, rows)
        basketsql.install(con)
        expected = mine_t(con, **options).findings.select("* EXCLUDE (theme)")
        assert_same(con, f"FROM pair_findings('t', basket, item{arguments})", expected)
        assert_same(con, basketsql.sql("t", show="findings", **options), expected)


@seeded()
def test_goes_with(seed):
    rng = random.Random(seed)
    arguments, options = chosen(rng, ["segment", "label"])
    rows = rows_with_patterns(rng)
    brands = sorted({row["brand"] for row in rows if row["item"] == "a"} - {None, "k"})
    wanted = brands[0] if brands and "label" in options else rng.choice("apq")
    with connection(seed) as con:
        load(con, rows)
        basketsql.install(con)
        result = mine_t(con, min_count=1, max_length=2, **options)
        expected = basketsql.show(result, item=wanted).select("* EXCLUDE (is_finding)")
        found = con.sql(f"FROM goes_with('t', basket, item, '{wanted}'{arguments})")
        if "by" in options:
            # `show` interleaves the segments by ranks that need every other pair.
            found, expected = (
                sorted(each.fetchall(), key=lambda row: str(row[0])) for each in (found, expected)
            )
            assert found == expected != []
        else:
            assert_same(con, found.sql_query(), expected)


@seeded()
def test_complete_cart(seed):
    rng = random.Random(seed)
    cart, top = rng.sample("abcpq", rng.randint(1, 4)), rng.choice([1, 3, 10, 10**12])
    with connection(seed) as con:
        load(con, rows_with_patterns(rng))
        basketsql.install(con)
        basketsql.related("t", db=con, basket="basket", item="item", top=rng.choice([1, 5]), into="r").close()
        expected = basketsql.suggest("r", db=con, cart=cart, top=top)
        assert_same(con, f"FROM complete_cart('r', {cart}, top := {top})", expected)


@pytest.fixture
def shop(con):
    store(con, [[1, 2]] * 30 + [[3, 4]] * 30 + [[1, 3], [5]])
    con.execute("ALTER TABLE t ADD name TEXT; UPDATE t SET name = ['it''s', '$top', 'c', 'c', '1'][item]")
    options = {"basket": "basket", "item": "item", "label": "name"}
    basketsql.related("t", db=con, **options, into='"My mart"."a box"').close()
    basketsql.install(con)
    return con


BOX = """complete_cart('"My mart"."a box"', """


@pytest.mark.parametrize(
    ("call", "column", "expected"),
    [
        ("goes_with('t', basket, item, 1)", "other", [2, 3]),
        ("goes_with('t', basket, item, 1.0)", "other", [2, 3]),
        ("goes_with('t', basket, item, '1', label := name)", "item", [1, 1]),
        ("goes_with('t', basket, item, wanted := 'it''s', label := name)", "other_label", ["$top", "c"]),
        ("goes_with('t', basket, item, 5)", "other", []),
        (BOX + "['it''s'], top := 1)", "item", [2]),
        (BOX + "['$top', NULL, 'x'], top := 1, skip_unknown := true)", "item", [1]),
        (BOX + "[], top := 2)", "item", [1, 3]),
    ],
)
def test_an_item_is_named_by_value_or_else_by_label(shop, call, column, expected):
    assert [row[column] for row in records(shop.sql(f"FROM {call}"))] == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("goes_with('t', basket, item, 9)", "no item or label is '9'"),
        ("goes_with('t', basket, item, 1.4)", "no item or label is '1.4'"),
        ("goes_with('t', basket, item, NULL)", "no item or label is NULL"),
        ("goes_with('t', basket, item, 'x''); --')", "no item or label is 'x'\\); --'"),
        ("goes_with('nothing', basket, item, 1)", "nothing does not exist"),
        (BOX + "[1, 9])", "no item or label is '9'"),
        (BOX + "[1], top := 0)", "top must be a whole number"),
        (BOX + "'bread')", r"'bread' can't be cast to .*\[\]"),
        ("complete_cart('never', [1])", "never_\\w+ does not exist"),
        ("pair_findings('t', basket, item, min_count := 0.5)", "min_count must be a whole number"),
        ("pair_findings('t', basket, item, max_basket_size := 1)", r"more than max_basket_size \(1\)"),
    ],
)
def test_bad_input_is_named(shop, call, message):
    with pytest.raises(duckdb.Error, match=message):
        shop.sql(f"FROM {call}").fetchall()


def test_a_basket_whose_pairs_would_run_away(con):
    con.execute("CREATE TABLE t AS FROM range(5) AS b(basket), range(19000) AS i(item)")
    con.execute("SET memory_limit = '500MB'; SET max_temp_directory_size = '1MB'")
    basketsql.install(con)
    with pytest.raises(duckdb.Error, match=r"more than max_basket_size \(5000\)"):
        con.sql("FROM pair_findings('t', basket, item)").fetchall()
    with pytest.raises(duckdb.Error, match="its pairs would run away"):
        con.sql("FROM goes_with('t', basket, item, 'all', label := 'a' || 'll')").fetchall()
    assert len(con.sql("FROM goes_with('t', basket, item, 7)")) == 18999


def test_a_with_query_in_a_file_attached_under_another_name(con, tmp_path):
    with duckdb.connect(tmp_path / "db.duckdb") as other:
        store(other, ["pq"] * 30 + ["rs"] * 30)
        basketsql.related("t", db=other, basket="basket", item="item", into="mart.r").close()
        basketsql.install(other)
    con.execute(f"ATTACH '{tmp_path / 'db.duckdb'}' AS w (READ_ONLY)")
    renamed = (
        "WITH rows AS (SELECT basket AS segment, item AS label, 1 AS wanted, basket AS min_count FROM w.t) "
    )
    calls = {
        "w.pair_findings('rows', segment, label, segment := wanted, customer := min_count)": 2,
        "w.goes_with('rows', min_count, label, 'p', label := label)": 1,
        "w.complete_cart('w.mart.r', ['p'])": 3,
    }
    assert {call: len(con.sql(f"{renamed} FROM {call}").fetchall()) for call in calls} == calls


def test_dbt_has_the_current_statements():
    assert all(path.read_text() == text for path, text in dbt_macros.files().items()), "run make generated"


def test_baskets_with_no_customer_stand_alone(shop):
    call = "FROM pair_findings('t', basket, item, customer := nullif(basket, basket){})"
    assert [row["customers"] for row in records(shop.sql(call.format("")))] == [0, 0]
    assert shop.sql(call.format(", min_customers := 1")).fetchall() == []


@pytest.mark.parametrize("key", ["(shop, receipt)", "{'a': shop, 'b': receipt}"])
def test_a_key_with_a_null_part_is_no_key(con, key):
    con.execute(
        "CREATE TABLE t AS FROM (VALUES ('NULL', 1, 'a'), ('NULL', 1, 'b'), ('x', NULL, 'a'), ('x', NULL, 'c'), "
        "(NULL, 2, 'a'), (NULL, 2, 'd')) AS lines (shop, receipt, item)"
    )
    basketsql.install(con)
    assert con.sql(f"SELECT other, support FROM goes_with('t', {key}, item, 'a')").fetchall() == [("b", 1)]


def test_an_enums_order_does_not_turn_a_rule_round(con):
    store(con, ["pq"] * 30 + ["rs"] * 30)
    basketsql.install(con)
    found = con.sql("SELECT rule FROM pair_findings('t', basket, item::ENUM('s', 'r', 'q', 'p'))")
    assert found.fetchall() == [("p => q",), ("r => s",)]
