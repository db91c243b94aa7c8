"""`sql` and the installed macros give the rows of `mine`."""

import random

import duckdb
import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.cases import SCHEMA, random_options, random_rows, seeded
from tests.helpers import awkward_connection, cli, mine_t, one_thread, store

MACROS = ["pair_findings", "goes_with", "complete_cart", "frequent_itemsets", "association_rules"]


def assert_same(con, select, expected):
    found = con.sql(select)
    # A session may ask for names in capitals.
    assert ([name.lower() for name in found.columns], found.types, found.fetchall()) == (
        [name.lower() for name in expected.columns],
        expected.types,
        expected.fetchall(),
    )


def load(con, rows):
    con.from_arrow(pyarrow.Table.from_pylist(rows, SCHEMA)).to_table("t")


def connection(seed):
    return one_thread() if seed % 4 else awkward_connection(locked=seed % 8)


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
        "by": rng.choice([(), "shop", ("shop", "outcome || '!' AS result")]),
        **options,
    }
    with connection(seed) as con:
        load(con, rows)
        result = mine_t(con, **options)
        assert_same(con, basketsql.sql("t", **options), result.rules)
        assert_same(con, basketsql.sql("t", db=con, show="itemsets", **options), result.itemsets)


@seeded()
def test_macros(seed):
    rng = random.Random(seed)
    rows = random_rows(rng)
    options = random_options(rng, rows, []) | rng.choice([{}, {"max_length": rng.randint(1, 3)}])
    # Under integer_division, the caller's own 1/5 is 0.
    quotes = ["", "'"] if seed % 4 else ["'"]
    written = {
        name: "{0} := {2}{1}{2}".format(name, value, rng.choice(quotes)) for name, value in options.items()
    }
    for ours, name, column in rng.sample([("by", "segment", "shop"), ("label", "label", "brand")], seed % 3):
        options[ours], written[name] = column + " AS segment" * (ours == "by"), f"{name} := {column}"
    with connection(seed) as con:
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
        "max_itemsets := -1",
        "max_rules := 'many'",
        "max_rules := '1) AS x; --'",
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
    assert basketsql.install(con) == basketsql.install(con) == MACROS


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
    ("options", "message"),
    [
        ({}, "max_length is required"),
        ({"max_length": 2, "taxonomy": "x"}, "no option 'taxonomy'"),
        ({"max_length": 2, "by": "lift"}, "also a result column"),
        ({"max_length": 3, "show": "findings"}, "needs max_length 2"),
        ({"max_length": 2, "customer": "x"}, "customer cannot be used without show findings"),
        ({"max_length": 2, "show": "findings", "dialect": "spark"}, "use mine"),
    ],
)
def test_sql_refusals(options, message):
    with pytest.raises(InputError, match=message):
        basketsql.sql("t", basket="basket", item="item", **options)


@pytest.mark.parametrize(
    "columns",
    [
        "'basket', item",
        "basket, 'Item'",
        "('basket', 'item'), item",
        "['basket', 'item'], item",
        "basket, item, segment := 'item'",
        "basket, item, label := 'item'",
    ],
)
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
        ("ascii(item)", ["0113", 111.6], False),
        ("ascii(item)::DOUBLE", 113, False),
        ("(ascii(item) / 10)::FLOAT", 11.3, False),
        ("ascii(item)::DECIMAL(5, 2)", 113, False),
        ("ascii(item) + 9007199254740880", 9007199254740993, False),
        ("if(item = 'p', 'NaN'::DOUBLE, ascii(item))", [], False),
        ("replace(item, 'p', 'NaN')", [], False),
        ("item::ENUM('r', 'q', 'p')", [], False),
    ],
)
def test_typed_items_give_the_rules_of_mine(con, item, exclude, sees_db):
    store(con, ["pqr", "pqr"])
    options = {"basket": "basket", "item": item, "exclude": exclude, "max_length": 3}
    select = basketsql.sql("t", db=con if sees_db else None, **options)
    assert con.sql(select).fetchall() == mine_t(con, **options).rules.fetchall() != []


def test_list_items_compare_by_their_bytes(con):
    con.execute("CREATE TABLE t AS SELECT ['a', 'A'] AS item FROM range(2); SET default_collation = 'nocase'")
    select = basketsql.sql("t", db=con, item="item", max_length=2)
    assert [row[1] for row in con.sql(select).fetchall()] == ["A => a", "a => A"]


def test_nan_is_no_key(con):
    store(con, ["pq", "pq", "p"])
    options = {"basket": "if(basket = 2, 'NaN'::DOUBLE, basket)", "item": "item", "max_length": 1}
    select = basketsql.sql("t", show="itemsets", **options)
    assert con.sql(select).fetchall() == [(["p"], 1, 2, 1.0), (["q"], 1, 2, 1.0)]


def test_the_commonest_label_names_an_item(con):
    store(con, ["pq", "pq", "p"])
    label = "CASE WHEN basket = 2 THEN 'faulty' ELSE upper(item) END"
    select = basketsql.sql("t", basket="basket", item="item", label=label, max_length=2)
    assert sorted(row[1] for row in con.sql(select).fetchall()) == ["P => Q", "Q => P"]


def every_way(con, *, reads="*"):
    """The rules of t from the macro, and from the statement written with and without the database."""
    options = {"basket": "basket", "item": "item", "min_count": 2, "max_length": 4}
    basketsql.install(con)
    selects = [
        "FROM association_rules('t', basket, item, min_count := 2, max_length := 4)",
        basketsql.sql("t", **options),
        basketsql.sql("t", db=con, **options),
    ]
    return [con.sql(select).select(reads).fetchall() for select in selects]


@pytest.mark.parametrize("locked", [False, True])
@pytest.mark.parametrize(
    "item",
    [
        "item",
        "item COLLATE NOCASE",
        "ascii(item) - 80",
        "make_timestamptz(ascii(item)::BIGINT * 1000000000)",
    ],
)
def test_no_setting_changes_the_rules(con, item, locked):
    rng = random.Random(1)
    baskets = [rng.choices("aAbBä_", k=rng.randint(1, 8)) for _ in range(20)]
    reads = "* EXCLUDE (antecedent, consequent)" if "timestamp" in item else "*"
    with awkward_connection(locked=locked) as awkward:
        for each in (con, awkward):
            store(each, baskets, "given")
            each.execute(f"CREATE TABLE t AS SELECT basket, {item} AS item FROM given")
        expected = mine_t(con, min_count=2, max_length=4).rules.select(reads).fetchall()
        assert len(expected) > 100
        assert every_way(awkward, reads=reads) == [expected] * 3


def test_labels_compare_by_their_bytes(con):
    options = {"basket": "basket", "item": "ascii(item)", "label": "item", "max_length": 2, "exclude": "b"}
    with awkward_connection() as awkward:
        for each in (con, awkward):
            store(each, ["aAbB"] * 2)
        expected = mine_t(con, **options).rules.fetchall()
        assert awkward.sql(basketsql.sql("t", **options)).fetchall() == expected
        assert len(expected) == 6


def test_keys_group_under_their_own_collation_only(con):
    con.execute("CREATE TABLE t (basket VARCHAR COLLATE NOCASE, item VARCHAR)")
    con.execute("INSERT INTO t VALUES ('a', 'p'), ('A', 'p'), ('A', 'q'), ('b', 'p'), ('b', 'q')")
    con.execute("SET default_collation = 'de'")
    assert every_way(con, reads="count, antecedent_count, total_baskets") == [[(2, 2, 2)] * 2] * 3
    con.execute("CREATE OR REPLACE TABLE t AS SELECT decode(encode(basket)) AS basket, item FROM t")
    con.execute("SET default_collation = 'nocase'")
    for select in (
        "FROM frequent_itemsets('t', basket, item)",
        basketsql.sql("t", basket="basket", item="item", max_length=2),
    ):
        with pytest.raises(duckdb.Error, match="default_collation would merge baskets"):
            con.sql(select).fetchall()


def test_macros_survive_export_and_import(con, tmp_path):
    store(con, ["pqr", "pqR", "pq"])
    basketsql.install(con)
    call = "FROM association_rules('t', basket, item, min_count := 1)"
    expected = con.sql(call).fetchall()
    con.execute(f"EXPORT DATABASE '{tmp_path}'")
    with one_thread() as copy:
        copy.execute(f"IMPORT DATABASE '{tmp_path}'")
        assert copy.sql(call).fetchall() == expected
        assert basketsql.install(copy) == MACROS
        assert copy.sql(call).fetchall() == expected
        copy.execute("CREATE OR REPLACE MACRO frequent_itemsets(source, basket, item) AS TABLE SELECT 42")
        with pytest.raises(InputError, match="did not make it"):
            basketsql.install(copy)


def test_a_folder_is_a_source_if_it_holds_parquet(con, tmp_path):
    con.execute(f"COPY (SELECT 1 AS b, unnest(['p', 'q']) AS i) TO '{tmp_path}/all' (FORMAT parquet)")
    options = {"basket": "b", "item": "i", "max_length": 2, "min_count": 1}
    assert len(con.sql(basketsql.sql(tmp_path, **options))) == 2
    (tmp_path / "all").unlink()
    (tmp_path / "a.csv").write_text("b,i\n1,p\n")
    with pytest.raises(basketsql.InputError, match="load anything else into a table"):
        basketsql.sql(tmp_path, **options)
