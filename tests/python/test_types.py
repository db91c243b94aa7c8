"""Editors and mypy know every option, table and function."""

import re
import subprocess
import sys

import pytest

from basketsql.declarations import values
from basketsql.declarations.options import Options, option
from tests.helpers import ROOT
from tools import typed_api

RIGHT = """
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import basketsql

for share in (0.07, 1, "7%", "5/7", Fraction(5, 7), Decimal("0.07"), None):
    basketsql.mine("t", min_support=share, min_confidence=share, min_lift=share)
basketsql.mine(Path("t.csv"), basket="a", item="b", header=False, delimiter="tab", decimal=",", skip=2, sheet=1)
basketsql.mine("t", basket=["a", "b"], by=("c",), exclude={1, 2}, containing="x", consequent=[date.min, True])
basketsql.mine("t", measures="zhang", keep="closed", layout="onehot", max_rules="1_000", rules=False)
basketsql.mine("t", measures=["zhang", "cosine"], memory_limit="2GB", temp_directory=Path("."))
by_item = {"a": 0.1}
basketsql.mine("t", item_support=by_item, class_support={1: "5%", 2: Fraction(1, 3)})
basketsql.mine("t", item_support=["a=1%"], class_support="a=1%")
basketsql.mine("t", item_support=Path("supports.csv"))
basketsql.compare("t", before="a", after="b").changes.fetchall()
basketsql.sequences("t", min_gap=3, max_gap="3 days", max_span=timedelta(days=9)).rules.fetchall()
basketsql.recommend("t", customer="c", top=3).clusters.fetchall()
statement: str = basketsql.sql("t", max_length=3, dialect="spark", show="itemsets")
result: basketsql.MineResult
with basketsql.mine("t") as result:
    print(result.rules, result.pairs, result.summary["rules"], result.to_mlxtend().itemsets)
    basketsql.show(result, item=7, limit=3)
    basketsql.suggest(result, cart=["a", 2], top=1)
    page: Path = basketsql.report(result)
basketsql.show("mart.affinity", db="shop.duckdb")
"""
WRONG = {
    'basketsql.mine("t", min_suport=1)': "call-arg",
    'basketsql.compare("t", most_frequent=5)': "call-arg",
    'basketsql.sequences("t", max_gaps=1)': "call-arg",
    'basketsql.recommend("t", min_support=1)': "call-arg",
    'basketsql.sql("t", taxonomy="shop")': "call-arg",
    'basketsql.suggest("a", kart="p")': "call-arg",
    'basketsql.mine("t", keep="close")': "arg-type",
    'basketsql.mine("t", measures="jacard")': "arg-type",
    'basketsql.mine("t", max_length=2.5)': "arg-type",
    'basketsql.mine("t", item=["a", "b"])': "arg-type",
    "result.rulez": "attr-defined",
    "result.changes": "attr-defined",
    "basketsql.mien": "attr-defined",
}


def test_mypy_finds_each_slip_and_nothing_else(tmp_path):
    (tmp_path / "use.py").write_text(RIGHT + "\n".join(WRONG))
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nmypy_path = {ROOT / 'src'}\n")
    # Reading the libraries that we depend on would take most of the time.
    quick = ["--no-site-packages", "--follow-imports=silent"]
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", *quick, "use.py"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    lines = (tmp_path / "use.py").read_text().splitlines()
    found = re.findall(r"^use\.py:(\d+): error: .*\[([\w-]+)\]$", done.stdout, re.MULTILINE)
    assert {lines[int(number) - 1]: code for number, code in found} == WRONG, done.stdout + done.stderr


def test_the_types_are_current():
    assert typed_api.STUB.read_text(encoding="utf-8") == typed_api.stub(), "run make generated"


def test_an_option_is_typed_by_its_parser():
    class NewOptions(Options):
        level: float | None = option(values.share, "SHARE", 'Such as "5%".')

    class UntypedOptions(Options):
        level: float | None = option(lambda value: value, "SHARE", "Anything.")

    assert "level: values.Number | None" in next(typed_api.keywords(NewOptions))
    with pytest.raises(TypeError, match="annotate the parser of level"):
        next(typed_api.keywords(UntypedOptions))
