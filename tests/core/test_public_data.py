"""Counts that PyFIM and arules agree on."""

import pytest

import basketsql

LINES = {"layout": "lines"}
RETAIL = {"basket": "InvoiceNo", "item": "StockCode"}


def figures(result):
    with result:
        total = result.itemsets.sum("count").fetchall()[0][0]
        single = result.rules.filter("len(consequent) = 1").count("*").fetchall()[0][0]
        return result.summary["baskets"], result.summary["itemsets"], total, result.summary["rules"], single


@pytest.mark.parametrize(
    ("file", "options", "support", "confidence", "expected"),
    [
        ("data/groceries.csv", LINES, "1%", 0.1, (9835, 333, 82103, 460, 427)),
        ("data/groceries.csv", LINES, "0.1%", 0.5, (9835, 13492, 339547, 5829, 5668)),
        ("data/groceries.csv", {**LINES, "support_ratio": 0.1}, "0.1%", 0.3, (9835, 2667, 157066, 1236)),
        ("data/car.csv", {"layout": "attributes"}, "10%", 0.9, (1728, 86, 27286, 13, 13)),
        ("data/retail.dat.gz", {}, "0.05%", 0.5, (88162, 19242, 2568840, 16960, 15321)),
        ("data/T10I4D100K.dat.gz", {}, "0.1%", 0.9, (100000, 27532, 6659711, 160171, 58548)),
        ("data/mushroom.dat.gz", {"rules": False}, "10%", None, (8124, 574431, 578184444)),
        ("data/chess.dat.gz", {"rules": False}, "60%", None, (3196, 254944, 537258268)),
        ("data/connect.dat.gz", {"rules": False}, "90%", None, (67557, 27127, 1688170491)),
        ("data/online_retail.parquet", RETAIL, "1%", 0.5, (25900, 1087, 465482, 375, 359)),
        ("files/bakery.csv", {"basket": "Transaction", "item": "Item", "exclude": "NONE"}, "1%", 0.1, (9531, 59, 24935, 38, 37)),
        ("files/ragged_baskets.csv", LINES, "1%", 0.1, (7501, 257, 51893, 320, 309)),
        ("files/retail_semicolon.csv", {**RETAIL, "where": "Quantity > 0 and UnitPrice > 0"}, "4%", 0.1, (424, 187, 4085, 534, 268)),
        ("files/true_false_matrix.csv", {"layout": "onehot"}, "10%", 0.1, (999, 169, 31752, 438, 339)),
        ("files/cafe.xlsx", {"basket": "transaksi_id", "item": "produk", "split": ","}, "2%", 0.1, (525, 195, 5239, 330, 324)),
    ],
)  # fmt: skip
def test_counts(shared, file, options, support, confidence, expected):
    result = basketsql.mine(shared / file, min_support=support, min_confidence=confidence, **options)
    assert figures(result)[: len(expected)] == expected


def test_class_rules_on_cars(shared):
    options = {"layout": "attributes", "target": "class", "min_support": "1%", "min_confidence": 0.9}
    with basketsql.mine(shared / "data/car.csv", **options) as result:
        rules = {
            rule: counts for rule, *counts in result.rules.select("rule, count, antecedent_count").fetchall()
        }
    assert len(rules) == 325
    assert rules["persons=2 => class=unacc"] == rules["safety=low => class=unacc"] == [576, 576]


def test_taxonomy_on_groceries(shared, con):
    con.execute(
        """CREATE TABLE t AS
        SELECT basket, item, level2, level1
        FROM (SELECT basket, trim(unnest(string_split(line, ','))) AS item
              FROM (SELECT row_number() OVER () AS basket, line FROM read_csv(?, columns = {line: 'VARCHAR'}, delim = '|', header = false)))
        JOIN (SELECT trim(#1) AS item, level2, level1 FROM read_csv(?)) USING (item)""",
        [str(shared / "data/groceries.csv"), str(shared / "data/groceries_taxonomy.csv")],
    )
    options = {"taxonomy": ["level2", "level1"], "min_support": "2%", "min_confidence": 0.5}
    assert figures(basketsql.mine("t", db=con, basket="basket", item="item", **options))[:4] == (
        9835,
        2628,
        995640,
        3390,
    )
