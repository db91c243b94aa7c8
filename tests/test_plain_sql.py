"""`sql` and the installed macros give the rows of `mine`."""

import random

import duckdb
import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.cases import SCHEMA, random_options, random_rows, seeded
from tests.helpers import cli, mine_t, store


def assert_same(con, select, expected):
    found = con.sql(select)
    assert (found.columns, found.types, found.fetchall()) == (
        expected.columns,
        expected.types,
        expected.fetchall(),
    )


def load(con, rows):
    con.from_arrow(pyarrow.Table.from_pylist(rows, SCHEMA)).to_table("t")


@seeded()
def test_standalone_select(seed):
    rng = random.Random(seed)
    rows = random_rows(rng)
    options = random_options(
        rng, rows, rng.sample(["where", "item_where", "exclude", "min_lift", "lengths"], 2)
    )
    options = {
        "basket": "basket",
        "item": "item",
        "max_length": rng.randint(2, 6),
        "label": rng.choice([None, "brand"]),
        **options,
    }
    with duckdb.connect() as con:
        load(con, rows)
        result = mine_t(con, **options)
        assert_same(con, basketsql.sql("t", **options), result.rules)
        assert_same(con, basketsql.sql("t", db=con, show="itemsets", **options), result.itemsets)


@seeded()
def test_macros(seed):
    rng = random.Random(seed)
    rows = random_rows(rng)
    options = random_options(rng, rows, []) | rng.choice([{}, {"max_length": rng.randint(1, 3)}])
    written = {
        name: rng.choice([f"{name} := {value}", f"{name} := '{value}'"]) for name, value in options.items()
    }
    with duckdb.connect() as con:
        load(con, rows)
        basketsql.install(con)
        result = mine_t(con, **options)
        assert_same(
            con, f"FROM association_rules('t', basket, item, {', '.join(written.values())})", result.rules
        )
        del written["min_confidence"]
        assert_same(
            con, f"FROM frequent_itemsets('t', basket, item, {', '.join(written.values())})", result.itemsets
        )


@pytest.mark.parametrize(
    ("share", "itemsets"), [("0.07", 4), ("'7%'", 4), ("7/100", 4), ("0.07::DOUBLE", 4), ("0.0701", 1)]
)
def test_macro_thresholds_are_exact(con, share, itemsets):
    store(con, ["pq"] * 7 + ["r"] * 93)
    basketsql.install(con)
    assert (
        len(con.sql(f"FROM frequent_itemsets('t', basket, item, min_support := {share})").fetchall())
        == itemsets
    )


@pytest.mark.parametrize(
    ("table", "basket", "item"),
    [
        ("baskets", "item", "basket"),
        ("items", "key_1", "count"),
        ("selected", "min_count", "min_support"),
        ("given", "rows", "codes"),
        ("Order Lines", "order", "max_length"),
    ],
)
def test_any_names_work(con, table, basket, item):
    con.execute(
        f'CREATE TABLE "{table}" AS SELECT b AS "{basket}", i AS "{item}" FROM range(2) x(b), range(9) y(i)'
    )
    basketsql.install(con)
    assert (
        len(
            con.sql(
                f"""FROM frequent_itemsets('"{table}"', "{basket}", "{item}", min_count := 2)"""
            ).fetchall()
        )
        == 511
    )
    assert len(con.sql(basketsql.sql(table, basket=basket, item=item, max_length=2)).fetchall()) == 72


@pytest.mark.parametrize(
    "argument",
    [
        "min_support := 5",
        "min_support := 0",
        "min_support := 'x'",
        "min_confidence := 2",
        "min_count := 0.5",
        "max_length := 0",
    ],
)
def test_a_bad_threshold_raises(con, argument):
    store(con, ["pq"])
    basketsql.install(con)
    with pytest.raises(duckdb.Error, match=argument.split()[0] + " (is|must)"):
        con.sql(f"FROM association_rules('t', basket, item, {argument})").fetchall()


def test_install_replaces_only_its_own_macros(con):
    con.execute("CREATE MACRO Association_Rules() AS TABLE SELECT 42")
    with pytest.raises(InputError, match="did not make it"):
        basketsql.install(con)
    assert con.sql("FROM association_rules()").fetchall() == [(42,)]
    con.execute("DROP MACRO TABLE association_rules")
    assert basketsql.install(con) == basketsql.install(con) == ["frequent_itemsets", "association_rules"]


def test_macros_work_in_a_file_attached_read_only_under_an_alias(con, tmp_path):
    with duckdb.connect(tmp_path / "db.duckdb") as other:
        store(other, ["pq"] * 2)
    assert cli("install", "--db", tmp_path / "db.duckdb").returncode == 0
    con.execute(f"ATTACH '{tmp_path / 'db.duckdb'}' AS w (READ_ONLY)")
    assert len(con.sql("FROM w.association_rules('w.t', basket, item)").fetchall()) == 2


def test_the_statement_keeps_users_text_as_it_is(con):
    store(con, [["a\nb", "it's", "q"]] * 2)
    printed = cli(
        "sql",
        "FROM t -- it's all",
        "--basket",
        "basket",
        "--item",
        "item",
        "--max-length",
        "2",
        "--where",
        "item <> 'a\nb'",
    )
    assert [row[1] for row in con.sql(printed.stdout).fetchall()] == ["it's => q", "q => it's"]


@pytest.mark.parametrize(
    ("options", "message"), [({}, "max_length is required"), ({"max_length": 2, "by": "x"}, "no option 'by'")]
)
def test_sql_refusals(options, message):
    with pytest.raises(InputError, match=message):
        basketsql.sql("t", basket="basket", item="item", **options)


@pytest.mark.parametrize("columns", ["'basket', item", "basket, 'Item'"])
def test_a_quoted_column_raises(con, columns):
    store(con, ["pq", "pq"])
    basketsql.install(con)
    with pytest.raises(duckdb.Error, match="without single quotes"):
        con.sql(f"FROM frequent_itemsets('t', {columns})").fetchall()


@pytest.mark.parametrize(
    ("item", "exclude", "sees_db"),
    [
        ("(ascii(item) / 2)::DECIMAL(5, 2)", 56.5, True),
        ("ascii(item)", "0113", True),
        ("item::ENUM('r', 'q', 'p')", [], False),
    ],
)
def test_typed_items_give_the_rules_of_mine(con, item, exclude, sees_db):
    store(con, ["pqr", "pqr"])
    options = {"basket": "basket", "item": item, "exclude": exclude, "max_length": 3}
    select = basketsql.sql("t", db=con if sees_db else None, **options)
    assert con.sql(select).fetchall() == mine_t(con, **options).rules.fetchall() != []
