"""What each release stored opens whole, and can be published, installed or written over."""

import json
import os
import pickle
import shutil
import subprocess
import sys

import duckdb
import fastexcel
import pytest

import basketsql
from tests.helpers import cli, page_contents, page_rows, records, release_code

pytestmark = pytest.mark.slow

SALES = """
CREATE SCHEMA mart;
CREATE TABLE sales AS
SELECT
    order_id, order_id % 12 AS customer_id, order_id // 12 AS day, ['north', 'south'][order_id // 48 + 1] AS region,
    product_id, ['tea', 'jam', 'egg', 'ham'][product_id + 1] AS product, 'aisle ' || product_id // 2 AS aisle,
    1 AS quantity, CAST(product_id + 1.5 AS DECIMAL(6, 2)) AS amount
FROM range(96) AS orders(order_id), range(4) AS products(product_id)
WHERE CASE WHEN product_id < 2 THEN order_id % 5 < 3 ELSE (order_id + product_id) % 7 < 3 END
    AND (product_id = 0 OR (order_id + product_id) % 11 > 0)
"""
BASKETS = {"basket": "order_id", "item": "product"}
CUSTOMERS = {"customer": "customer_id", "item": "product"}
RUNS = {
    "plain": ("mine", BASKETS),
    "full": (
        "mine",
        {
            **{"basket": "order_id", "item": "product_id", "label": "product", "by": "region"},
            **{"customer": "customer_id", "value": "amount", "measures": ["jaccard", "chi_square"]},
        },
    ),
    "shift": ("compare", {**BASKETS, "before": "day < 4", "after": "day >= 4"}),
    "next": ("sequences", {**CUSTOMERS, "time": "day", "max_length": 2}),
    "offers": ("recommend", {**CUSTOMERS, "basket": "order_id", "taxonomy": "aisle", "where": "day < 2"}),
}
RELEASES = {
    "f0616b4": RUNS,
    "4fea0f7": {
        **RUNS,
        "box": ("related", {**BASKETS, "customer": "customer_id", "taxonomy": "aisle"}),
        "found": ("baskets", {**BASKETS, "holding": "tea", "customer": "customer_id"}),
        "kinds": ("classify", {**BASKETS, "target": "order_id % 5 < 3 AS y", "holdout": "day = 7"}),
    },
}
MINE = ["mine", "sales", "--db", "shop.duckdb", "--basket", "order_id", "--item", "product"]
COMPARE = ["compare", *MINE[1:], "--before=day < 4", "--after=day >= 4", "--output=changes.csv"]
OUTPUTS = ["rules.csv", "rules.json", "rules.parquet", "rules.xlsx"]
CALLS = [
    "FROM frequent_itemsets('sales', order_id, product)",
    "FROM association_rules('sales', order_id, product)",
    "FROM association_rules('sales', order_id, product_id, min_support := '5%', min_confidence := 0.5, max_length := 2)",
]
CART = {"plain": "tea", "full": 0}

# Runs in the release's code, and notes what that code read back.
MAKER = """
import json, pickle, sys
import duckdb
import basketsql
from basketsql.cli import main

given = json.loads(sys.argv[1])
assert basketsql.__file__.startswith(given["code"])
with duckdb.connect("shop.duckdb") as con:
    con.execute(given["sales"])
    for name, (command, options) in given["runs"].items():
        getattr(basketsql, command)("sales", db=con, into=f"mart.{name}", **options).close()
    basketsql.install(con)
    basketsql.report("mart.full", db=con, output="page.html")
for arguments in given["commands"]:
    sys.argv[1:] = arguments
    main()
with duckdb.connect("shop.duckdb") as con:
    names = con.sql("SELECT table_name FROM duckdb_tables() WHERE schema_name = 'mart'").fetchall()
    seen = {name: con.table(f"mart.{name}") for (name,) in names}
    seen |= {call: con.sql(call) for call in given["calls"]}
    seen |= {name: basketsql.suggest(f"mart.{name}", db=con, cart=[item]) for name, item in given["cart"].items()}
    with open("seen.pickle", "wb") as file:
        pickle.dump({name: [dict(zip(rows.columns, row)) for row in rows.fetchall()] for name, rows in seen.items()}, file)
    con.execute("EXPORT DATABASE 'dump'")
"""


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def made(release, tmp_path_factory):
    """A folder of everything that the release can store."""
    code, folder = release_code(release, tmp_path_factory.mktemp("code")), tmp_path_factory.mktemp("made")
    shutil.copy(code / "warehouse/nightly.toml", folder)
    commands = [
        ["mine", "--config", "nightly.toml"],
        *([*MINE, "--output", name] for name in OUTPUTS),
        COMPARE,
    ]
    given = {
        "code": str(code),
        "sales": SALES,
        "runs": RELEASES[release],
        "commands": commands,
        "calls": CALLS,
        "cart": CART,
    }
    done = subprocess.run(
        [sys.executable, "-c", MAKER, json.dumps(given)],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(code / "src")},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def seen(made):
    """The rows that the release read from each table, macro and cart."""
    return pickle.loads((made / "seen.pickle").read_bytes())


@pytest.fixture
def folder(made, tmp_path):
    return shutil.copytree(made, tmp_path / "copy")


@pytest.fixture(params=["as made", "imported"])
def db(request, folder):
    path = folder / "shop.duckdb"
    if request.param == "imported":
        path.unlink()
        with duckdb.connect(path) as con:
            con.execute(f"IMPORT DATABASE '{folder / 'dump'}'")
    return path


def assert_holds(rows, stored):
    """Every stored row is there, with all its columns. Later releases may add columns."""
    kept = [{name: row[name] for name in stored[0]} for row in rows] if stored else rows
    assert sorted(map(repr, kept)) == sorted(map(repr, stored))


def tables_of(seen, name):
    return {
        table.removeprefix(f"{name}_"): rows for table, rows in seen.items() if table.startswith(f"{name}_")
    }


def test_results_open_whole(release, db, seen, folder):
    runs = RELEASES[release]
    with duckdb.connect(db, read_only=True) as con:
        for name in (*runs, "nightly"):
            tables = tables_of(seen, name)
            assert sum(map(bool, tables.values())) >= 2
            for suffix, rows in tables.items():
                shown = basketsql.show(f"mart.{name}", db=con, show=suffix)
                assert_holds(records(shown), rows)
        for name, item in CART.items():
            assert_holds(records(basketsql.suggest(f"mart.{name}", db=con, cart=[item])), seen[name])
        for call in CALLS:
            assert_holds(records(con.sql(call)), seen[call])
        parts = {}
        for name in runs:
            parts |= page_contents(basketsql.report(f"mart.{name}", db=con, output=folder / "page.html"))[
                "parts"
            ]
        rules = page_rows(parts["mine"], "rules")
        assert sorted((row["segment"], row["count"]) for row in rules) == sorted(
            (row["region"], row["count"]) for row in seen["full_rules"]
        )
        assert ("findings" in parts["mine"]["tables"]) == bool(seen.get("full_findings"))
        assert "jam" in parts["mine"]["names"]
        assert len(page_rows(parts["compare"], "changes")) == len(seen["shift_changes"])
        assert set(parts) == {command for command, _ in runs.values()}
        if "kinds" in runs:
            predicted = basketsql.predict("mart.kinds", "sales", db=con).fetchall()
            assert all(row[1] == (row[0] % 5 < 3) for row in predicted) and predicted


def test_results_and_macros_can_be_replaced(release, db, seen, folder):
    runs = RELEASES[release]
    nightly = cli("mine", "--config", "nightly.toml", cwd=folder)
    assert nightly.returncode == 0, nightly.stderr
    with duckdb.connect(db) as con:
        for name, (command, options) in runs.items():
            getattr(basketsql, command)("sales", db=con, into=f"mart.{name}", **options).close()
        for name in (*runs, "nightly"):
            tables = tables_of(seen, name)
            first, second = records(con.table(f"mart.{name}_runs").order("finished_at"))
            assert_holds([first], tables.pop("runs"))
            for suffix, rows in tables.items():
                now = records(con.table(f"mart.{name}_{suffix}"))
                if suffix == "history":
                    now = [row for row in now if row["run_id"] == first["run_id"]]
                # The default class, which comes last, now has other figures.
                last = -1 if suffix == "classifier" else None
                assert_holds(now[:last], rows[:last])
        assert json.loads((folder / "nightly.json").read_text())["run_id"] == second["run_id"]
        basketsql.install(con)
        for call in CALLS:
            assert_holds(records(con.sql(call.replace(")", ", max_itemsets := 100)"))), seen[call])


def test_a_partial_load_is_refused_on_the_first_night(folder):
    with pytest.raises(basketsql.InputError, match="baskets fell by 97%, from 78"):
        basketsql.mine("sales", db=folder / "shop.duckdb", into="mart.plain", where="order_id < 2", **BASKETS)


def rules_in(path):
    if path.suffix == ".xlsx":
        return fastexcel.read_excel(path).load_sheet(0).height
    return len(duckdb.sql(f"FROM '{path}'").fetchall())


@pytest.mark.parametrize("name", OUTPUTS)
def test_files_can_be_written_over(folder, seen, name):
    assert rules_in(folder / name) == len(seen["plain_rules"])
    done = cli(*MINE, "--max-length", "2", "--output", name, cwd=folder)
    assert done.returncode == 0, done.stderr
    pairs = [row for row in seen["plain_rules"] if len(row["antecedent"] + row["consequent"]) == 2]
    assert rules_in(folder / name) == len(pairs) < len(seen["plain_rules"])


def test_a_file_of_changes_gains_the_new_columns(folder):
    done = cli(*COMPARE, cwd=folder)
    assert done.returncode == 0, done.stderr
    assert (
        (folder / "changes.csv").read_text().splitlines()[0].endswith(",z,growth,growth_z,change,is_finding")
    )
