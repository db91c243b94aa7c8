import base64
import gzip
import json
import re
import shutil
import subprocess
import sys
import tarfile
from collections import namedtuple
from io import BytesIO
from pathlib import Path

import duckdb
import pyarrow
import pytest

import basketsql
from basketsql.cli.commands import commands

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "basketsql"]
Mined = namedtuple("Mined", "itemsets rules summary")


def one_thread():
    """On a few rows, a second thread only gets in the way."""
    return duckdb.connect(config={"threads": 1})


def records(relation):
    rows = relation.collect() if hasattr(type(relation), "collect") else relation.fetchall()
    return [dict(zip(relation.columns, row, strict=True)) for row in rows]


def table_names(result):
    return [name for name in dir(result) if name not in ("close", "report", "summary", "to_mlxtend")]


def key(items):
    return "".join(map(str, items))


def digest(result):
    """Counts by itemset ('pq'), and rows by rule ('p=>q')."""
    with result:
        itemsets = {key(row["items"]): row["count"] for row in records(result.itemsets)}
        rules = {f"{key(row['antecedent'])}=>{key(row['consequent'])}": row for row in records(result.rules)}
        return Mined(itemsets, rules, result.summary)


def store(con, baskets, name="t"):
    """A table (basket, item). A basket is a list of items, or text with an item for each letter."""
    pairs = [(number, item) for number, basket in enumerate(baskets) for item in basket]
    con.execute(
        f"CREATE OR REPLACE TABLE {name} AS SELECT unnest(?) AS basket, unnest(?) AS item",
        [[number for number, _ in pairs], [item for _, item in pairs]],
    )


def loader(con):
    """A function that stores an Arrow table as t, and returns that name."""

    def load(table):
        con.execute("DROP TABLE IF EXISTS t")
        con.from_arrow(table).to_table("t")
        return "t"

    return load


def mine_t(con, **options):
    return basketsql.mine("t", db=con, **{"basket": "basket", "item": "item", **options})


def mined(con, baskets, **options):
    store(con, baskets)
    return digest(mine_t(con, **options))


def scratch_tables(con):
    listing = "SELECT table_name FROM duckdb_tables() WHERE temporary UNION ALL SELECT view_name FROM duckdb_views()"
    return [name for (name,) in con.execute(listing).fetchall() if name.startswith("basketsql_")]


def page_contents(path):
    """The data in a report."""
    packed = re.search(r'<script id="contents"[^>]*>(.*?)</script>', path.read_text(encoding="utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def page_rows(part, table):
    """A table of one command's part of a report, with names for its codes."""

    def named(value):
        return list(map(named, value)) if isinstance(value, list) else part["names"][value]

    columns = dict(part["tables"][table]["columns"])
    for name in columns.keys() & {"item", "other", "antecedent", "consequent", "items"}:
        columns[name] = named(columns[name])
    columns["segment"] = [part["segments"][place]["name"] for place in columns["segment"]]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def page_rules(path):
    rows = page_rows(page_contents(path)["parts"]["mine"], "rules")
    return {(row["segment"], key(row["antecedent"]), key(row["consequent"])): row["count"] for row in rows}


def cli(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )


def run_cli(*arguments):
    """The command line in this process, which is quicker, with errors raised."""
    commands.main(list(map(str, arguments)), standalone_mode=False)


def awkward_connection(*, locked=False):
    """Every setting that bears on what a statement means, at a value other than its default."""
    con = duckdb.connect()
    known = {name for (name,) in con.sql("SELECT name FROM duckdb_settings()").fetchall()}
    settings = {
        "default_order": "desc",
        "default_null_order": "nulls_first",
        "integer_division": True,
        "TimeZone": "Asia/Kathmandu",
        "preserve_insertion_order": False,
        "order_by_non_integer_literal": True,
        "scalar_subquery_error_on_multiple_rows": False,
        "python_enable_replacements": False,
        "immediate_transaction_mode": True,
        "enable_view_dependencies": True,
        "arrow_lossless_conversion": True,
        "old_implicit_casting": True,
        "lambda_syntax": "DISABLE_SINGLE_ARROW",
    }
    if locked:
        settings["lock_configuration"] = True
    else:
        settings |= {
            "default_collation": "de.nocase",
            "prefer_range_joins": True,
            "Calendar": "japanese",
            "ieee_floating_point_ops": False,
            "disable_timestamptz_casts": True,
            "pandas_analyze_sample": 1,
            "errors_as_json": True,
            "dialect_compatibility_mode": "spark",
            "preserve_identifier_case": False if duckdb.__version__.startswith("1.") else "uppercase",
        }
    for name in filter(known.__contains__, settings):
        con.execute(f"SET {name} = '{settings[name]}'")
    return con


def release_code(release, folder):
    """Unpacks a released commit into a folder."""
    command = ["git", "archive", release, "src", "sql", "warehouse"]
    archive = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if not archive or archive.returncode:
        pytest.skip(f"there is no git history that holds {release}")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def baskets_table(baskets):
    return pyarrow.Table.from_pylist(
        [{"basket": n, "item": item} for n, basket in enumerate(baskets) for item in basket]
    )


def assert_same_rows(found, expected):
    assert len(found) == len(expected) > 0
    for row, other in zip(found, expected, strict=True):
        assert list(row.items()) == [
            (name, pytest.approx(value) if isinstance(value, float) else value)
            for name, value in other.items()
        ]
