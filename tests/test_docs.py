"""The README's and the docs' examples run as they are written."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import pairwise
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
    *sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "docs").rglob("*.md")),
]
RUNNABLE = ("sh", "python", "sql")
METHOD = "docs/methods/apriori.md"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page):
    return BLOCK.findall((ROOT / page).read_text(encoding="utf-8"))


def squeezed(text):
    return " ".join(text.split())


def prose(path):
    """A page without its blocks of code, in which a comment looks like a heading."""
    return BLOCK.sub("", path.read_text(encoding="utf-8"))


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(language in RUNNABLE for language, _ in blocks(page))]
)
def test_examples(page, shop, tmp_path):
    shutil.copytree(ROOT / "warehouse", tmp_path / "warehouse")
    if not any("basketsql demo --db shop.duckdb" in code for _, code in blocks(page)):
        shutil.copy(shop, tmp_path)
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = []
    for (language, code), (_, output) in pairwise([*blocks(page), ("", "")]):
        if language in ("sh", "python"):
            command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
            done = subprocess.run(
                command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
            )
            # An error or a warning must be shown, at the start of the output.
            assert done.returncode == (2 if output.startswith("error:") else 0), code
            assert output.startswith(("error:", "warning:", "alert:")) or not done.stderr, code
            printed = [squeezed(line) for line in (done.stderr + done.stdout).splitlines()]
        elif language == "sql":
            with duckdb.connect(tmp_path / "shop.duckdb", read_only=True) as con:
                assert all(con.sql(each.query).fetchall() for each in con.extract_statements(code))
        elif not language:
            # Output may leave lines out, but those that it shows are in order, and whole but for any "...".
            shown = [
                ".*".join(map(re.escape, squeezed(line).split(" ... ")))
                for line in code.splitlines()
                if line.strip()
            ]
            remaining = iter(printed)
            is_shown = all(any(re.fullmatch(line, each) for each in remaining) for line in shown)
            assert is_shown, "\n".join([code, "was printed as", *printed])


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


def test_the_job_file_in_the_guide_is_part_of_the_real_one():
    [shown] = [tomllib.loads(code) for language, code in blocks("docs/nightly.md") if language == "toml"]
    real = tomllib.loads((ROOT / "warehouse/nightly.toml").read_text())
    for table in ("mine", "related"):
        assert shown.pop(table).items() <= real[table].items()
    assert shown.items() <= real.items()


def links(path):
    """The file and the anchor of each relative link."""
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(path)):
        yield (path.parent / name if name else path).resolve(), anchor


@pytest.mark.parametrize("page", [*PAGES, "sql/README.md"])
def test_links_lead_somewhere(page):
    broken = [
        (target, anchor)
        for target, anchor in links(ROOT / page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


@pytest.mark.parametrize(
    ("index", "folder"), [("README.md", "docs"), ("docs/methods/README.md", "docs/methods")]
)
def test_every_page_is_listed(index, folder):
    listed = {target for target, _ in links(ROOT / index)} | {(ROOT / index).resolve()}
    assert {path.resolve() for path in (ROOT / folder).glob("*.md")} - listed == set()
