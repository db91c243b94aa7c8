"""The README's and the docs' examples run as they are written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import basketsql
from tests.helpers import ROOT

PAGES = [
    "README.md",
    *(
        f"docs/{name}.md"
        for name in ("mining", "variants", "useful-rules", "sql-and-reports", "sequences", "recommend")
    ),
]


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.parametrize("page", PAGES)
def test_examples(page, shop, tmp_path):
    if page != "README.md":
        shutil.copy(shop, tmp_path)
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = ""
    for language, code in blocks(page):
        if language in ("sh", "python"):
            command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
            done = subprocess.run(
                command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
            )
            assert (done.returncode, done.stderr) == (0, ""), code
            printed = squeezed(done.stdout)
        elif language == "sql":
            with duckdb.connect(tmp_path / "shop.duckdb", read_only=True) as con:
                assert all(con.sql(line).fetchall() for line in code.splitlines())
        elif code.startswith("rule "):
            assert [line for line in code.splitlines() if squeezed(line) not in printed] == []


def test_the_method_shows_the_real_sql():
    real = squeezed(
        basketsql.sql("sales", basket="order_id", item="product", max_length=3).replace("basketsql_", "")
    )
    assert [squeezed(code) in real for _, code in blocks("docs/method.md")] == [True, True]


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
