"""The dbt package, installed by a project of its own, gives the rows of `mine`."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import psycopg
import pytest

import basketsql
from tests.engines.servers import postgres_server
from tests.helpers import ROOT

DBT = Path(sys.executable).parent / "dbt"
LINES = "SELECT order_id, product_id, product, store, customer_id FROM sales"
SOURCE = "source('shop', 'lines')"
# Each model's macro, what it reads, and its arguments.
MODELS = {
    "plain": ("pair_findings", SOURCE, {}),
    "whole": (
        "pair_findings",
        "ref('staged')",
        {"label": "product", "segment": "store", "customer": "customer_id", "min_count": 10},
    ),
    "keyed": (
        "pair_findings",
        SOURCE,
        {"basket": ["store", "nullif(order_id % 20000, 7)"], "customer": "customer_id"},
    ),
    "usual": ("association_rules", "ref('staged')", {}),
    "pairs": ("association_rules", SOURCE, {"min_count": 50, "max_length": 2, "min_confidence": 0}),
    "stores": (
        "association_rules",
        SOURCE,
        {
            "min_support": "0.7%",
            "min_confidence": 0.29,
            "max_length": 4,
            "segment": "store",
            "label": "product",
        },
    ),
}
IN_PYTHON = """
import basketsql


def model(dbt, session):
    # dbt reads the relation after this returns, so the result stays open.
    return basketsql.mine(dbt.source("shop", "lines"), db=session, basket="order_id", item="product").findings
"""


def write_project(folder, output, schema):
    files = {
        "dbt_project.yml": {
            "name": "shop",
            "profile": "shop",
            "flags": {"send_anonymous_usage_stats": False},
        },
        "profiles.yml": {"shop": {"target": "test", "outputs": {"test": {**output, "schema": "dbt"}}}},
        "packages.yml": {"packages": [{"local": str(ROOT / "warehouse/dbt")}]},
        "models/sources.yml": {
            "sources": [{"name": "shop", "schema": schema, "tables": [{"name": "lines"}]}]
        },
    }
    (folder / "models").mkdir()
    for name, contents in files.items():
        (folder / name).write_text(json.dumps(contents))
    staged = "{{ config(materialized='ephemeral') }} SELECT * FROM {{ " + SOURCE + " }}"
    (folder / "models/staged.sql").write_text(staged)
    for name, (macro, source, arguments) in MODELS.items():
        write_model(
            folder, name, f"{macro}({source}, item='product_id', **{ {'basket': 'order_id'} | arguments })"
        )


def write_model(folder, name, call):
    (folder / f"models/{name}.sql").write_text(
        "{{ config(materialized='table') }}\n{{ basketsql." + call + " }}"
    )


def dbt(folder, *arguments):
    return subprocess.run([DBT, *arguments], cwd=folder, capture_output=True, text=True, check=False)


@contextmanager
def on_duckdb(folder, path):
    with duckdb.connect(path) as con:
        con.execute(f"CREATE TABLE lines AS {LINES}")
    write_project(folder, {"type": "duckdb", "path": str(path)}, "main")
    (folder / "models/in_python.py").write_text(IN_PYTHON)
    yield lambda: duckdb.connect(path)


@contextmanager
def on_postgres(folder, path):
    with (
        postgres_server() as url,
        psycopg.connect(url, autocommit=True) as server,
        duckdb.connect(path) as con,
    ):
        server.execute(
            "CREATE TABLE lines (order_id BIGINT, product_id INT, product TEXT, store TEXT, customer_id INT)"
        )
        with server.cursor().copy("COPY lines FROM STDIN") as copy:
            for row in con.sql(LINES).fetchall():
                copy.write_row(row)
        output = {name: getattr(server.info, name) for name in ("host", "port", "user", "password", "dbname")}
        write_project(folder, {"type": "postgres", **output}, "public")
        yield lambda: psycopg.connect(url)


def rows_of(cursor):
    names = [each[0] for each in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


@pytest.mark.parametrize("adapter", [on_duckdb, on_postgres])
def test_dbt_build(adapter, shop, tmp_path):
    with adapter(tmp_path, shutil.copy(shop, tmp_path / "shop.duckdb")) as connect:
        for command in ("deps", "build"):
            done = dbt(tmp_path, command)
            assert done.returncode == 0, done.stdout
        with connect() as con:
            built = {name: rows_of(con.execute(f"SELECT * FROM dbt.{name}")) for name in MODELS}
    for name, (macro, _, arguments) in MODELS.items():
        options = {"basket": "order_id", "item": "product_id", **arguments}
        options |= {"by": f"{options.pop('segment')} AS segment"} if "segment" in options else {}
        usual = {"min_count": 5, "max_length": 2} if macro == "pair_findings" else {"max_length": 3}
        usual |= {} if "min_count" in usual | options else {"min_support": "1%"}
        with basketsql.mine("sales", db=shop, **usual | options) as result:
            table = result.findings.select("* EXCLUDE (theme)") if macro == "pair_findings" else result.rules
            expected = {row["rule_id"]: row for row in rows_of(table)}
        assert len(built[name]) == len(expected) > 10
        for row in built[name]:
            assert list(row) == list(expected[row["rule_id"]])
            for column, value in expected[row["rule_id"]].items():
                assert row[column] == (pytest.approx(value) if isinstance(value, float) else value)


@pytest.mark.parametrize(
    "argument", ["min_support=5", "max_length=9", "min_count='1; --'", "segment=['store']"]
)
def test_a_bad_argument_is_named(argument, tmp_path):
    write_project(tmp_path, {"type": "duckdb"}, "main")
    write_model(tmp_path, "bad", f"association_rules({SOURCE}, 'order_id', 'product', {argument})")
    dbt(tmp_path, "deps")
    done = dbt(tmp_path, "compile")
    assert (
        done.returncode and f"{argument.partition('=')[0]} " in done.stdout.partition("Compilation Error")[2]
    )
