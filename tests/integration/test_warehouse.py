"""Everything in warehouse/, run with the real tools."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tests.helpers import ROOT, cli

TOOLS = Path(sys.executable).parent


ANSWERS = {
    "goes_with": "jam",
    "special_here": "salmon",
    "offer_cart": "ketchup",
    "findings_of_product": "burger buns",
    "new_last_night": "strawberries",
    "nights": "-12-",
    "cross_class": "beef patties",
    "missed_sales": "ketchup",
}


@pytest.fixture(scope="module")
def warehouse(shop, tmp_path_factory):
    folder = shutil.copytree(ROOT / "warehouse", tmp_path_factory.mktemp("work") / "warehouse")
    shutil.copy(shop, folder)
    with duckdb.connect(shop, read_only=True) as con:
        ((year,),) = con.sql("SELECT year(max(day)) FROM sales").fetchall()
    job = ["--config", "nightly.toml"]
    # Strawberries go with cream from July, so that is new in December.
    for command in (
        ["mine", *job, "--as-of", f"{year}-06-30"],
        ["mine", *job],
        ["related", *job],
        ["install", "--db", "shop.duckdb"],
    ):
        done = cli(*command, cwd=folder)
        assert done.returncode == 0, done.stderr
    return folder


def in_the_shell(folder, *arguments):
    command = [TOOLS / "duckdb", "-readonly", "-bail", "-csv", "shop.duckdb", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_nightly_job(warehouse):
    assert json.loads((warehouse / "nightly.json").read_text())["rules"] > 100


@pytest.mark.parametrize("path", sorted((ROOT / "warehouse/queries").iterdir()), ids=lambda path: path.stem)
def test_queries_need_no_list_or_json(warehouse, path):
    assert ANSWERS[path.stem] in in_the_shell(warehouse, "-f", path)
    assert not re.search(r"list\w*\(|unnest|json|\[|->", path.read_text())


@pytest.mark.parametrize(
    "call",
    [
        "pair_findings('sales', order_id, product_id, label := product, segment := store, customer := customer_id)",
        "goes_with('sales', order_id, product, 'spaghetti')",
        "complete_cart('mart.also_bought', ['spaghetti'])",
        "association_rules('sales', order_id, product, segment := store)",
    ],
)
def test_macros_in_the_plain_duckdb_shell(warehouse, call):
    assert "pasta sauce" in in_the_shell(warehouse, "-c", f"FROM {call}")
