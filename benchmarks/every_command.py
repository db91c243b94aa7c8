"""Each command with the options that its guide gives, on data that nothing was tuned to."""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import duckdb

import basketsql
from benchmarks import data
from benchmarks.racing import print_table

_SMALL = """
    SELECT
        concat_ws('-', sales_outlet_id, transaction_date, transaction_id) AS basket, product_id AS item,
        left(product_id, -1) AS family, nullif(customer_id, '0') AS customer, sales_outlet_id AS store,
        TRY_CAST(line_item_amount AS DOUBLE) AS amount,
        try_strptime(transaction_date, '%d/%m/%Y')::DATE AS day
    FROM read_csv('{}', all_varchar = true)
    WHERE day IS NOT NULL"""
# Ten shops, each with customers of its own, and without a different fifth of the lines.
_LARGE = """
    SELECT
        concat(store, '-', InvoiceNo) AS basket, StockCode AS item, left(StockCode, 3) AS family, store,
        CustomerID::INTEGER * 10 + store AS customer, Quantity * UnitPrice AS amount, InvoiceDate::DATE AS day
    FROM '{}', range(10) AS stores (store)
    WHERE Quantity > 0 AND hash(InvoiceNo, StockCode, store) % 5 > 0"""
_LONG = {"basket": "basket", "item": "item"}
_MONEY = {**_LONG, "customer": "customer", "value": "amount"}
_HALVES = {"before": "day < '{middle}'", "after": "day >= '{middle}'"}
_VISITS = {"customer": "customer", "time": "day", "item": "family"}
# A title, the command, its argument and its options. Later ones read what earlier ones publish.
_RUNS = [
    ("mine", "mine", "sales", _LONG),
    ("with customer, value and time", "mine", "sales", {**_MONEY, "time": "day"}),
    ("the same, published", "mine", "sales", {**_MONEY, "time": "day", "into": "shop"}),
    ("by store", "mine", "sales", {**_LONG, "customer": "customer", "by": "store"}),
    ("compare", "compare", "sales", {**_LONG, "customer": "customer", **_HALVES}),
    ("related, published", "related", "sales", {**_MONEY, "taxonomy": "family", "into": "box"}),
    ("sequences", "sequences", "sales", {**_VISITS, "max_length": 2}),
    ("recommend", "recommend", "sales", {**_MONEY, "taxonomy": "family"}),
    ("with repeats", "recommend", "sales", {**_LONG, "customer": "customer", "time": "day", "repeats": True}),
    ("cluster", "cluster", "sales", {**_LONG, "taxonomy": "family", "value": "amount"}),
    ("of customers", "cluster", "sales", {**_MONEY, "taxonomy": "family"}),
    (
        "classify, published",
        "classify",
        "sales",
        {**_LONG, "target": "day < '{middle}' AS early", "into": "kind"},
    ),
    ("predict", "predict", "kind", {"source": "sales"}),
    ("baskets", "baskets", "sales", {**_LONG, "holding": "{item}"}),
    ("show", "show", "shop", {"item": "{item}"}),
    ("suggest, from rules", "suggest", "shop", {"cart": "{item}"}),
    ("suggest, from related", "suggest", "box", {"cart": "{item}"}),
    ("report", "report", "shop", {"output": "{folder}/shop.html"}),
]
_MACROS = [
    "goes_with('sales', basket, item, '{item}')",
    "pair_findings('sales', basket, item, customer := customer)",
    "association_rules('sales', basket, item, min_support := '1%', min_confidence := 0.3)",
    "complete_cart('box', ['{item}'])",
]


def _seconds(run, *arguments):
    started = time.perf_counter()
    run(*arguments)
    return f"{time.perf_counter() - started:.2f}"


def _on_terminal(path, command, argument, options):
    flags = [
        f"--{name.replace('_', '-')}" + f"={value}" * (value is not True) for name, value in options.items()
    ]
    line = [sys.executable, "-m", "basketsql", command, argument, "--db", path, *flags]
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    assert not done.returncode, done.stderr


def _in_python(con, command, argument, options):
    answer = getattr(basketsql, command)(argument, db=con, **options)
    if isinstance(answer, basketsql.Result):
        with closing(answer):
            answer._repr_html_()


def _times(select):
    with tempfile.TemporaryDirectory(dir=data.WORK) as folder:
        path = str(Path(folder) / "shop.duckdb")
        with duckdb.connect(path) as con:
            con.execute(f"CREATE TABLE sales AS {select}")
            rows, item, middle = con.sql(
                "SELECT count(*), mode(item), median(day)::DATE FROM sales"
            ).fetchall()[0]
        names = {"item": item, "middle": middle, "folder": folder}
        runs = [
            (*run[1:3], {k: v.format(**names) if isinstance(v, str) else v for k, v in run[3].items()})
            for run in _RUNS
        ]
        terminal = [_seconds(_on_terminal, path, *run) for run in runs]
        basketsql.install(path)
        with duckdb.connect(path) as con:
            con.execute("SET enable_progress_bar = false")
            python = [_seconds(_in_python, con, *run) for run in runs]
            macros = [_seconds(con.sql(f"FROM {each.format(**names)}").fetchall) for each in _MACROS]
    return rows, [*zip(terminal, python, strict=True), *(("", each) for each in macros)]


def every_command():
    few, small = _times(_SMALL.format(data.public("../files/coffee.csv.gz")))
    many, large = _times(_LARGE.format(data.public("online_retail.parquet")))
    titles = [*(run[0] for run in _RUNS), *(f"the macro {each.partition('(')[0]}" for each in _MACROS)]
    header = [f"{rows:,} rows, {way}" for rows in (few, many) for way in ("command line", "open connection")]
    rows = [[title, *a, *b] for title, a, b in zip(titles, small, large, strict=True)]
    print_table("Every command: seconds", ["", *header], rows)
