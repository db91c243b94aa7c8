"""Everything in warehouse/, run with the real tools."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import basketsql
from tests.helpers import ROOT, cli

TOOLS = Path(sys.executable).parent


@pytest.fixture(scope="module")
def warehouse(shop, tmp_path_factory):
    folder = shutil.copytree(ROOT / "warehouse", tmp_path_factory.mktemp("work") / "warehouse")
    shutil.copy(shop, folder)
    for command in (["mine", "--config", "nightly.toml"], ["install", "--db", "shop.duckdb"]):
        done = cli(*command, cwd=folder)
        assert (done.returncode, done.stderr) == (0, "")
    return folder


def test_nightly_job(warehouse):
    assert json.loads((warehouse / "nightly.json").read_text())["rules"] > 100


@pytest.mark.parametrize(
    ("query", "expected"),
    [("store_rules", "salmon => lemons"), ("cross_class", "beef patties"), ("missed_sales", "ketchup")],
)
def test_queries_in_the_plain_duckdb_shell(warehouse, query, expected):
    command = [TOOLS / "duckdb", "-readonly", "-bail", "-csv", "shop.duckdb", "-f", f"queries/{query}.sql"]
    assert (
        expected in subprocess.run(command, cwd=warehouse, capture_output=True, text=True, check=True).stdout
    )


def test_dbt_build(warehouse):
    done = subprocess.run(
        [TOOLS / "dbt", "build"], cwd=warehouse / "dbt", capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout
    with duckdb.connect(warehouse / "shop.duckdb", read_only=True) as con:
        given = {"db": con, "basket": "order_id", "item": "product"}
        for model, options in {
            "product_pairs": {"min_support": "0.5%", "max_length": 2},
            "rules_by_store": {"by": "store", "min_support": "1%"},
        }.items():
            expected = basketsql.mine("sales", **given, **options).rules.order("rule_id").fetchall()
            assert con.table(f"dbt.{model}").order("rule_id").fetchall() == expected != []
