"""One behaviour on every engine."""

import csv
import random

import pyarrow
import pytest

import basketsql
from basketsql import InputError, LimitError
from basketsql.declarations.measures import MEASURES
from tests.helpers import assert_same_rows, baskets_table, digest, page_rules, records

LONG = {"basket": "basket", "item": "item"}


def test_groceries(engine, shared):
    with (shared / "data/groceries.csv").open() as lines:
        table = engine.load(
            baskets_table([cell.strip() for cell in line if cell.strip()] for line in csv.reader(lines))
        )
    with basketsql.mine(table, db=engine.db, **LONG, min_support="1%") as result:
        assert (result.summary["itemsets"], result.summary["rules"]) == (333, 460)
        assert sum(row["count"] for row in records(result.itemsets)) == 82103


def test_rows_ids_and_order_are_the_same_on_every_engine(engine, duck):
    names = ["a", "B", "_c", "É", "it's \\ ${x} %s"]
    rng = random.Random(1)
    rows = [
        {"Order ID": n, "Item": item, "name": item.upper()[:1], "shop": None, "paid": 0.1 * n}
        for n in range(40)
        for item in rng.sample(names, rng.randint(1, 4))
    ]
    table = pyarrow.Table.from_pylist(rows).set_column(3, "shop", pyarrow.nulls(len(rows), pyarrow.string()))
    options = {
        "basket": "order id",
        "item": "item",
        "label": "name",
        "by": "shop",
        "value": "paid",
        "measures": list(MEASURES),
        "max_length": 3,
        "containing": names[-1],
    }
    found, expected = (basketsql.mine(each.load(table), db=each.db, **options) for each in (engine, duck))
    with found, expected:
        for name in ("items", "itemsets", "rules"):
            assert_same_rows(
                *(
                    sorted(records(getattr(each, name)), key=lambda row: row.get("rule_id", ""))
                    for each in (found, expected)
                )
            )


@pytest.mark.parametrize(
    "options",
    [
        {"item": "tags"},
        {"item": "words", "split": ".", "exclude": "z"},
        {"layout": "onehot", "drop": ["tags", "words", "age"]},
        {"layout": "columns", "drop": ["tags", "flag"]},
        {"layout": "columns", "drop": ["tags", "flag", "words", "word"]},
        {"item": "word", "basket": ["flag", "share IS NULL"], "basket_where": "age = 3"},
        {
            "layout": "attributes",
            "drop": ["tags", "words", "share"],
            "bins": 2,
            "target": "flag",
            "class_support": {True: 0.1},
        },
    ],
)
def test_layouts(engine, duck, options):
    table = pyarrow.Table.from_pylist(
        [
            {
                "tags": ["p", "q"][: n % 3],
                "words": "p. q.z"[: n % 7],
                "age": n,
                "flag": n % 2 == 0,
                "word": ["Yes", "2", "no"][n % 3],
                "share": float("nan") if n % 2 else 0.5,
            }
            for n in range(12)
        ]
    )
    found, expected = (
        digest(basketsql.mine(each.load(table), db=each.db, rules=False, max_length=2, **options))
        for each in (engine, duck)
    )
    assert (found.itemsets, found.summary["warnings"]) == (expected.itemsets, expected.summary["warnings"])


def test_publishing_showing_and_reporting(engine, tmp_path):
    first, second = (
        engine.load(baskets_table(each)) for each in (["pq", "pq", "p"], ["pq", "pq", "pr", "pr", "pr"])
    )
    into = f"mart.{first}"
    catalogue = {"duckdb": "memory", "postgres": "postgres", "spark": "spark_catalog"}[engine.dialect]
    basketsql.mine(first, db=engine.db, **LONG, max_length=2, into=into).close()
    engine.run(f"CREATE VIEW mart.{first}_view AS SELECT rule FROM {into}_rules")
    basketsql.mine(
        second, db=engine.db, **LONG, max_length=2, into=f"{catalogue}.{into}", measures="jaccard"
    ).close()
    assert len(engine.run(f"SELECT * FROM mart.{first}_view")) == 4
    assert len(records(basketsql.show(into, db=engine.db, show="runs"))) == 2
    assert [
        (row["other"], row["confidence"])
        for row in records(basketsql.show(into, db=engine.db, item="p", order_by="confidence"))
    ] == [("r", 0.6), ("q", 0.4)]
    assert ("", "r", "p") in page_rules(basketsql.report(into, db=engine.db, output=tmp_path / "r.html"))
    engine.run(f"CREATE TABLE mart.{second}_pairs AS SELECT 1 AS precious")
    with pytest.raises(InputError, match="did not make it"):
        basketsql.mine(first, db=engine.db, **LONG, into=f"mart.{second}")
    assert engine.scratch() == []


def test_a_select_with_segments_and_its_report(engine, tmp_path):
    table = engine.load(baskets_table(["pq", "pq", "p"]))
    select = f"SELECT t.basket, t.item, 'north' AS region FROM {table} AS t"
    basketsql.mine(select, db=engine.db, **LONG, max_length=2, by="region", into=table).close()
    page = basketsql.report(table, db=engine.db, output=tmp_path / "r.html")
    assert page_rules(page) == {("north", "p", "q"): 2, ("north", "q", "p"): 2}


def test_standalone_select(engine, duck):
    table = baskets_table(["aBc", "aBc", "aB", "cd", "Bcd", "aBcd"])
    options = {**LONG, "max_length": 3, "exclude": "d", "min_support": "1%"}
    found = engine.run(basketsql.sql(engine.load(table), dialect=engine.dialect, **options))
    expected = basketsql.mine(duck.load(table), db=duck.db, **options).rules.fetchall()
    assert sorted(row[:8] for row in found) == sorted(row[:8] for row in expected)


def test_refusals_and_hints(engine):
    table = engine.load(baskets_table(["pq", "pq", "p", "q", "p", "q"]))
    given = {"source": table, "db": engine.db, **LONG}
    for options, message in [
        ({"item": "itme"}, "nearest: item"),
        ({"where": "true; DROP TABLE x"}, "second statement"),
        ({"where": "nope(1)"}, "where: "),
        ({"source": "nowhere"}, "no table"),
    ]:
        with pytest.raises(InputError, match=message):
            basketsql.mine(**given | options)
    with pytest.raises(LimitError, match="segment one=1"):
        basketsql.mine(**given, by="1 AS one", min_count=2, max_itemsets=1)
    assert "is in 2 of 6 baskets" in digest(basketsql.mine(**given, min_count=3)).summary["warnings"][0]
    assert engine.scratch() == []


def test_files_and_macros_need_duckdb(server):
    db = server.db
    for call in (
        lambda: basketsql.install(db),
        lambda: basketsql.demo(db),
        lambda: basketsql.mine("sales.csv", db=db),
    ):
        with pytest.raises(InputError, match="only on DuckDB"):
            call()
