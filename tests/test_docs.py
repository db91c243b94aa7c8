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
from basketsql.cli.commands import commands
from tests.helpers import ROOT
from tools import reference

PAGES = [
    "README.md",
    "CHANGELOG.md",
    "warehouse/README.md",
    *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md")),
]
RUNNABLE = ("sh", "python", "sql")
# Its SQL is excerpts from a longer statement, and has a test of its own.
METHOD = "docs/method.md"


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def squeezed(text):
    return " ".join(text.split())


def examples(page):
    return [(language, code) for language, code in blocks(page) if (page, language) != (METHOD, "sql")]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(language in RUNNABLE for language, _ in examples(page))]
)
def test_examples(page, shop, tmp_path):
    shutil.copytree(ROOT / "warehouse", tmp_path / "warehouse")
    if not any("basketsql demo --db shop.duckdb" in code for _, code in examples(page)):
        shutil.copy(shop, tmp_path)
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = []
    for language, code in examples(page):
        if language in ("sh", "python"):
            command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
            done = subprocess.run(
                command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
            )
            assert (done.returncode, done.stderr) == (0, ""), code
            printed = [squeezed(line) for line in done.stdout.splitlines()]
        elif language == "sql":
            with duckdb.connect(tmp_path / "shop.duckdb", read_only=True) as con:
                assert all(con.sql(each.query).fetchall() for each in con.extract_statements(code))
        elif not language:
            # Output may leave lines out, but those that it shows are whole and in order.
            shown = [squeezed(line) for line in code.splitlines() if line.strip()]
            remaining = iter(printed)
            assert all(line in remaining for line in shown), "\n".join([code, "was printed as", *printed])


def test_the_method_shows_the_real_sql():
    real = squeezed(
        basketsql.sql("sales", basket="order_id", item="product", max_length=3).replace("basketsql_", "")
    )
    assert [squeezed(code) in real for _, code in blocks(METHOD)] == [True, True]


def test_the_reference_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run make generated"


def test_the_reference_has_every_flag():
    text = reference.page()
    for command in commands.commands.values():
        flags = [flag for each in command.params for flag in each.opts if flag.startswith("--")]
        assert [flag for flag in flags if f"`{flag}`" not in text] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    path = ROOT / page
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text()):
        target = path.parent / name if name else path
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
