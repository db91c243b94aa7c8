"""Tables, queries and frames; columns and expressions; layouts."""

import datetime

import duckdb
import pandas
import polars
import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.helpers import digest, mine_t, mined, records, scratch_tables, store

DATA = {"basket": [1, 1, 2, 2, 3], "item": ["p", "q", "p", "q", "p"]}
EXPECTED = {"p": 3, "q": 2, "pq": 2}


def itemsets(source, db=None, **options):
    return digest(basketsql.mine(source, db=db, **options)).itemsets


@pytest.mark.parametrize(
    "source",
    [
        "t",
        "T",
        "main.t",
        "memory.main.t",
        "v",
        "mart.Order Lines",
        'mart."Order Lines"',
        "SELECT * FROM t;",
        "FROM v -- all",
    ],
)
def test_names_and_queries(con, source):
    store(con, ["pq", "pq", "p"])
    con.execute('CREATE VIEW v AS FROM t; CREATE SCHEMA mart; CREATE TABLE mart."Order Lines" AS FROM t')
    assert itemsets(source, con, basket="basket", item="item") == EXPECTED


@pytest.mark.parametrize(
    "make",
    [
        pandas.DataFrame,
        lambda data: pandas.DataFrame(data).astype({"item": pandas.CategoricalDtype(["q", "p"])}),
        polars.DataFrame,
        polars.LazyFrame,
        pyarrow.table,
        lambda data: pyarrow.table(data).to_reader(),
        lambda data: duckdb.connect().from_arrow(pyarrow.table(data)),
    ],
)
def test_frames_and_relations(con, make):
    assert itemsets(make(DATA), basket="basket", item="item") == EXPECTED
    assert itemsets(make(DATA), con, basket="basket", item="item") == EXPECTED
    assert scratch_tables(con) == []


def test_relation_on_the_same_connection(con):
    store(con, ["pq", "pq", "p", "r"])
    assert itemsets(con.table("t").filter("item <> 'r'"), con, basket="basket", item="item") == EXPECTED


def test_columns_need_no_quoting_and_may_have_our_own_names(con):
    con.execute("""CREATE TABLE t AS SELECT b AS "Order ID", i AS "order", 0 AS item, 0 AS key_1, 0 AS code
                   FROM range(2) x(b), unnest(['p', 'q']) y(i)""")
    assert itemsets("t", con, basket="order id", item="ORDER", where="item = 0") == {"p": 2, "q": 2, "pq": 2}


def test_composite_keys_and_expressions(con):
    con.execute(
        "CREATE TABLE t AS FROM (VALUES (1, 11, 'P'), (11, 1, 'q'), (11, 1, 'p'), (NULL, 1, 'p')) v(shop, till, item)"
    )
    found = digest(basketsql.mine("t", db=con, basket=["shop", "till"], item="lower(item)", min_count=1))
    assert found.itemsets == {"p": 2, "q": 1, "pq": 1}
    assert (found.summary["rows"], found.summary["baskets"]) == (4, 2)
    assert found.summary["warnings"] == ["rows skipped for a NULL in their key: 1"]


def test_lists_and_split_text():
    source = "FROM (VALUES (1, ['p', 'q', NULL], 'p; q'), (1, ['q', 'p'], 'q;p;'), (2, ['p'], ' p'), (3, [], '')) v(id, l, s)"
    assert itemsets(source, item="l") == itemsets(source, item="s", split=";") == EXPECTED
    found = digest(basketsql.mine(source, basket="id", item="l", min_count=1))
    assert (found.itemsets, found.summary["baskets"]) == ({"p": 2, "q": 1, "pq": 1}, 3)


@pytest.mark.parametrize(
    "items", [[9, 10], [datetime.date(2025, 2, 1), datetime.date(2025, 10, 1)], [False, True]]
)
def test_items_keep_their_type_and_sort_by_value(con, items):
    store(con, [items[::-1], items, [items[1]]])
    with mine_t(con, antecedent=items[0]) as result:
        assert result.itemsets.filter("length = 2").fetchall()[0][0] == items
        assert [row["antecedent"] for row in records(result.rules)] == [items[:1]]


def test_items_that_share_a_label_print_with_their_id(con):
    con.execute("""CREATE TABLE t AS FROM range(2) b(basket),
                   (VALUES (1, 'milk'), (2, 'milk'), (3, 'jam'), (3, 'Jam'), (4, NULL)) v(item, name)""")
    with mine_t(con, label="name", consequent="jam") as result:
        assert result.items.select("item, label").fetchall() == [
            (1, "milk"),
            (2, "milk"),
            (3, "jam"),
            (4, "4"),
        ]
        assert "milk [1], milk [2], 4 => jam" in [row["rule"] for row in records(result.rules)]


def test_names_in_options_match_by_value_and_are_never_rounded(con):
    found = mined(con, [[1, 2, 7]] * 2, exclude=["007", "1.5", "tea"])
    assert set(found.itemsets) == {"1", "2", "12"}
    assert found.summary["warnings"] == ["exclude: no item matches '1.5', 'tea'"]


def test_items_that_differ_in_case_stay_apart_with_a_warning(con):
    found = mined(con, [["Tea", "tea"]] * 2)
    assert len(found.itemsets) == 3
    assert "'Tea' and 'tea'" in found.summary["warnings"][0]


def test_attributes_are_cut_at_quantiles():
    source = (
        "SELECT range + 1 AS age, range AS zip, range % 2 AS flag, NULL AS blank, range AS id FROM range(10)"
    )
    found = itemsets(
        source,
        layout="attributes",
        bins=2,
        categorical="ZIP",
        drop="id",
        min_count=1,
        max_length=1,
        rules=False,
    )
    assert found == {
        "age=[1,5]": 5,
        "age=(5,10]": 5,
        "flag=0": 5,
        "flag=1": 5,
        **{f"zip={n}": 1 for n in range(10)},
    }


def test_ranges_hold_every_value_when_many_tie():
    source = "SELECT greatest(range - 90, 0) / 10 AS x FROM range(100)"
    assert itemsets(source, layout="attributes") == {"x=[0,0]": 91, "x=(0,0.9]": 9}


def test_one_hot_words_and_an_unnamed_index():
    frame = pandas.DataFrame(
        {
            "Unnamed: 0": [1, 2, 3],
            "p": ["Yes", "TRUE", "2"],
            "q": [0.5, 1, float("nan")],
            "note": ["x", "no", None],
        }
    )
    found = digest(basketsql.mine(frame, layout="onehot"))
    assert found.itemsets == EXPECTED
    assert "note holds 'x'" in found.summary["warnings"][0]


def test_support_table_and_file(con, tmp_path):
    store(con, ["pq"] * 2 + ["p"] * 8)
    con.execute("CREATE TABLE mis AS SELECT 'q' AS item, 0.2::FLOAT AS min_support")
    (tmp_path / "mis.csv").write_text("Item;Min_Support\nq;20%\n")
    for given in ("mis", tmp_path / "mis.csv", "q=1/5", {"q": 0.2}):
        assert digest(mine_t(con, min_support=0.5, item_support=given)).itemsets == {"p": 10, "q": 2, "pq": 2}


def test_a_random_source_is_read_once(con):
    con.execute("CREATE TABLE t AS SELECT range // 3 AS basket, range % 3 AS item FROM range(3000)")
    con.execute("CREATE VIEW v AS FROM t WHERE random() < 0.5")
    for source, where in (
        ("v", None),
        ("t", "random() < 0.5"),
        ("FROM t USING SAMPLE 50% (bernoulli)", None),
    ):
        found = digest(basketsql.mine(source, db=con, basket="basket", item="item", where=where, min_count=1))
        counts = found.itemsets
        assert counts["0"] + counts["1"] + counts["2"] == found.summary["rows"]
        assert (
            sum(count * (-1) ** (len(items) + 1) for items, count in counts.items())
            == found.summary["baskets"]
        )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source": "tt"}, "no table, view or file 'tt'; nearest: t"),
        ({"source": "missing.csv"}, "no file missing.csv"),
        ({"source": 5}, "not int"),
        ({"source": "SELECT 1; DROP TABLE t"}, "second statement"),
        ({"item": "itme"}, "no column 'itme'; nearest: item"),
        ({"item": "null"}, "no column 'null'"),
        ({"item": "count(item)"}, "item: "),
        ({"item": None}, "item is required"),
        ({"basket": None}, "basket is required"),
        ({"basket": "basket, item"}, "one column or expression at a time"),
        ({"where": "true; DROP TABLE t"}, "second statement"),
        ({"where": "true) OR (false"}, "not one whole piece"),
        ({"where": "basket"}, "true or false"),
        ({"where": "item = 'p"}, "never closed"),
        ({"where": "false"}, "no row meets where"),
        ({"where": "item::INT > 0"}, "Could not convert"),
        ({"min_support": 5}, "write 5%; for a number of baskets use min_count"),
        ({"min_support": 0}, "above 0"),
        ({"min_support": float("nan")}, "must be a number"),
        ({"min_confidence": "lots"}, "min_confidence must be a number"),
        ({"min_count": 1.5}, "whole number"),
        ({"min_suport": 0.1}, "nearest: min_support"),
        ({"memory_limit": "plenty"}, "such as 2GB"),
        ({"by": "basket % 2"}, "needs a name"),
        ({"by": "basket % 2 AS Count"}, "also a result column"),
        ({"target": "item"}, "basket 0 has 'p' and 'q'"),
        ({"target": "basket", "support_ratio": 0.5}, "support_ratio cannot be used with target"),
        ({"class_support": {"a": 0.1}}, "without target"),
        ({"support_ratio": 0.5}, "as its floor"),
        ({"item_support": "nowhere"}, "item_support nowhere: there is no table"),
        ({"item_support": "t"}, "no column 'min_support'"),
        ({"item_support": {"p": 7}}, "for 'p' is a share"),
        ({"containing": "z"}, "containing: no item matches 'z'"),
        ({"item": "'b=1'", "taxonomy": "basket AS b"}, "both give the item 'b=1'"),
        ({"layout": "onehot"}, "item cannot be used with layout onehot"),
        ({"drop": "item"}, "drop cannot be used"),
        ({"delimiter": ";"}, "not a file"),
    ],
)
def test_mistakes_name_their_cause_and_change_nothing(con, options, message):
    store(con, ["pq", "pq"])
    with pytest.raises(InputError) as raised:
        basketsql.mine(
            **{"source": "t", "db": con, "basket": "basket", "item": "item", "into": "out", **options}
        )
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)
    assert con.sql("SELECT table_name FROM duckdb_tables()").fetchall() == [("t",)]


def test_an_item_gets_its_commonest_label(con):
    con.execute("""CREATE TABLE t AS SELECT range AS basket, 7 AS item, range < 2 AS is_early,
                   CASE range WHEN 0 THEN 'faulty' WHEN 1 THEN NULL ELSE 'cake stand' END AS name FROM range(52)""")
    with mine_t(con, label="name", by="is_early") as result:
        assert result.items.select("label").fetchall() == [("cake stand",)] * 2


def test_negative_values_get_a_warning(con):
    store(con, ["pq", "pq"])
    given = {"db": con, "basket": "basket", "item": "item", "value": "basket - 1", "customer": "basket"}
    for result in (basketsql.mine("t", **given), basketsql.recommend("t", **given)):
        assert result.summary["warnings"][0] == (
            "rows with a negative value, which count as purchases: 2; if they are returns, leave them out with where"
        )


def test_padding_is_not_mined(con):
    frame = pandas.DataFrame({"basket": [1, 1, 2, 2, 3], "item": [1.0, float("nan"), 1.0, 2.0, float("nan")]})
    in_frame = digest(basketsql.mine(frame, basket="basket", item="item", min_count=1))
    in_table = mined(con, [[1.0, None], [1.0, 2.0], [float("nan")]], min_count=1)
    for found in (in_frame, in_table):
        assert (found.itemsets, found.summary["baskets"]) == ({"1.0": 2, "2.0": 1, "1.02.0": 1}, 3)
        assert found.summary["warnings"] == ["NULL items, which are no item but whose baskets count: 2"]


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
