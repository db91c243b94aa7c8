"""Small runs that between them make every scratch table, with every column that it can have."""

import itertools
import json
import random
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest.mock import patch

import openpyxl
import pyarrow

import basketsql
from basketsql.commands.classify import matching
from basketsql.commands.sequences import levels
from basketsql.core import strategy
from basketsql.declarations.measures import MEASURES
from basketsql.workspace.steps import Workspace, parts_of
from tests.cases import SCHEMA, random_rows
from tests.core.findings.oracle import rows_with_patterns
from tests.dated import placed_rows
from tests.helpers import one_thread, run_cli, store

LONG = {"basket": "basket", "item": "item"}
VARIANTS = [
    {"by": "shop", "label": "brand", "customer": "customer", "min_customers": 2, "value": "amount", "keep": "closed", "measures": list(MEASURES), "min_lift": 0.5, "into": "a"},
    {"taxonomy": "aisle", "one_per": "brand", "target": "outcome", "class_support": {"u": 0.1}, "containing": "a", "item_where": "counts", "where": "picked", "max_length": 4, "into": "tree"},
    {"item_support": {"a": 0.1}, "support_ratio": 0.2, "max_support_gap": 0.9, "min_improvement": 0, "antecedent": ["a", "b"], "exclude": "g", "max_item_support": 0.99},
    {"most_frequent": 5, "customer": "customer", "one_per": "brand", "basket_where": "picked"},
    {"min_count": 60, "exclude": "a"},
]  # fmt: skip
FILES = {
    "long.csv": ("b,i,day,paid\n1,p,2020-01-01,1.5\n1,q,,\n", {"basket": "b", "item": "i", "where": "day > '2019-01-01'", "value": "paid"}),
    "lists.csv": ("i\n\"['p', 'q']\"\n", {"item": "i"}),
    "split.csv": ('i\n"p;q"\n', {"item": "i", "split": ";"}),
    "marks.dat": ("@ITEM=1=p\n1 -1 2 -1 -2\n1 -1 -2\n", {}),
    "lines.csv": ("p,q\np\n", {"layout": "lines"}),
    "columns.csv": ("item1,item2\np,q\nq,\n", {"layout": "columns"}),
    "onehot.csv": ("p,q,r\n2,yes,x\n2,no,y\n", {"layout": "onehot"}),
    "wide.csv": ("x,y\n1,p\n2,p\n3,q\n", {"layout": "attributes", "bins": 2}),
    "lists.json": (json.dumps([["p", "q"]]), {}),
    "rows.jsonl": ('{"i": ["p", "q"]}', {"item": "i"}),
}  # fmt: skip


def _forcing(**choices):
    stack = ExitStack()
    for name, choice in choices.items():
        stack.enter_context(patch.object(strategy, name, return_value=choice))
    return stack


def _mining(con):
    for options in VARIANTS:
        with _forcing(shares_bitmaps=False, merges=False, sieve_bits=4):
            basketsql.mine("FROM t", db=con, **LONG, **{"min_count": 2, **options}).close()
    for is_shared in (True, False):
        with (
            _forcing(shares_bitmaps=is_shared, merges=True, sets_extras_aside=True),
            patch.object(Workspace, "parts", lambda *_: parts_of(2, 1)),
        ):
            basketsql.mine("t", db=con, **LONG, min_count=2).close()
    store(con, ["pq"] * 2 + ["p", "q"] * 3, "rare")
    basketsql.mine("rare", db=con, **LONG, min_count=3).close()
    store(con, list(itertools.combinations(range(9), 8)), "dense")
    for limit in ({"max_itemsets": 100}, {"max_basket_size": 1}):
        with suppress(basketsql.LimitError):
            basketsql.mine("dense", db=con, **LONG, by="1 AS shop", min_count=2, **limit)


def _findings(con):
    con.execute(
        "CREATE TABLE kinds AS SELECT range // 3 AS basket, range % 20 AS item, chr(CAST(97 + range % 5 AS INTEGER)) AS kind FROM range(600)"
    )
    basketsql.mine("kinds", db=con, **LONG).close()
    con.from_arrow(pyarrow.Table.from_pylist(rows_with_patterns(random.Random(1)), SCHEMA)).to_table("u")
    variants = {"by": "shop", "customer": "basket", "value": "amount", "taxonomy": "aisle"}
    for count in (20, 40):
        basketsql.mine("u", db=con, **LONG, **variants, min_count=count, max_length=3, into="nights").close()
    con.from_arrow(pyarrow.Table.from_pylist(placed_rows(random.Random(1), 60))).to_table("v")
    dated = {
        "time": "day",
        "window": 50,
        "allow_for": "store",
        "min_count": 40,
        "max_length": 3,
        "into": "dated",
    }
    for as_of in ("2024-02-20", "2024-02-21", "2024-02-21"):
        basketsql.mine("v", db=con, **LONG, **variants, **dated, as_of=as_of).close()
    Path("visits.csv").write_text("who,day,item\n1,1,p\n1,2,q\n2,1,p\n2,2,q\n")
    run_cli("sequences", "visits.csv", "--customer=who", "--time=day", "--item=item")


def _other_commands(con):
    given = {"source": "FROM t", "db": con, "item": "item"}
    basketsql.compare(
        **given,
        basket="basket",
        by="shop",
        before="picked",
        after="counts",
        max_length=2,
        customer="customer",
    ).close()
    timeline = {**given, "customer": "customer", "time": "basket", "min_count": 8, "max_length": 3}
    basketsql.sequences(**timeline).close()
    with patch.object(levels, "_SEQUENCES_WORTH_A_LOOK", 1):
        basketsql.sequences(**timeline, min_gap=1, max_gap=9, max_span=30, keep="maximal").close()
    shoppers = {
        "customer": "basket",
        "basket": "shop",
        "taxonomy": "aisle",
        "label": "brand",
        "holdout": "NOT picked",
    }
    basketsql.recommend(**given, **shoppers, value="amount", clusters=2, exclude="g").close()
    basketsql.recommend(**given, **shoppers, time="DATE '2024-01-01'", repeats=True, exclude="g").close()
    basketsql.cluster(
        **given, basket="basket", value="amount", method="neural", clusters=3, exclude="g"
    ).close()
    basketsql.suggest("a", db=con, carts="t", **LONG, top=1)
    basketsql.suggest("tree", db=con, cart="a")
    shelves = {"taxonomy": "aisle", "customer": "customer", "value": "amount", "holdout": "basket > 50"}
    basketsql.related(**given, basket="basket", **shelves, into="box").close()
    basketsql.suggest("box", db=con, carts="t", **LONG)
    basketsql.baskets(**given, basket="basket", by="shop", lacking="a", customer="customer").close()
    numbers = "SELECT range AS x, range % 3 AS z, (range > 20) <> (range % 11 = 0) AS y FROM range(60)"
    with (
        basketsql.classify(numbers, db=con, layout="attributes", target="y") as trained,
        patch.multiple(matching, _FEWEST_RULES=1, _BLOCKS_IN_FIRST_BATCH=1),
    ):
        basketsql.predict(trained, numbers)
        basketsql.classify(
            numbers, db=con, layout="attributes", target="y", categorical="z", min_count=1
        ).close()
    basketsql.show("a", db=con, item="a")
    basketsql.report("a", db=con)
    basketsql.install(con)
    for dialect in ("duckdb", "postgres", "spark"):
        basketsql.sql("t", **LONG, max_length=4, exclude="g", label="brand", min_lift=1, dialect=dialect)


def _files():
    for name, (text, options) in FILES.items():
        Path(name).write_text(text)
        basketsql.mine(name, min_count=1, max_length=1, **options).close()
    with suppress(basketsql.InputError):
        basketsql.mine("long.csv")
    basketsql.sequences("marks.dat", where="len(item) > 0").close()
    book = openpyxl.Workbook()
    book.active.append(["p", "q"])
    book.save("lines.xlsx")
    run_cli("mine", "lines.xlsx", "--layout=lines", "--min-count=1", "--show=itemsets", "--output=out.csv")


def tour():
    """It writes its files in the current folder."""
    with one_thread() as con:
        con.from_arrow(pyarrow.Table.from_pylist(random_rows(random.Random(3), 64), SCHEMA)).to_table("t")
        _mining(con)
        _findings(con)
        _other_commands(con)
    _files()
