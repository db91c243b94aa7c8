"""A command is its folders and one line in a list, and everything else follows from its declaration."""

import os
import re
import shutil
import subprocess
import sys

import duckdb
import pytest

from basketsql.commands import NAMES, named
from basketsql.workspace.templates import FOLDERS
from tests.helpers import ROOT, page_contents, page_rows, run_cli, store

TOY = {
    "src/basketsql/commands/sizes/__init__.py": '''
from basketsql.declarations import BasketOptions, Command, Field, number, table

SIZES = table("sizes", Field("size", "A number of rows."), Field("baskets", "How many have it."), order="size")


class SizesOptions(BasketOptions):
    """Sizes"""

    largest: int = number("Leave out larger baskets.", 99)


COMMAND = Command(
    package=__name__,
    job="Try it",
    about="Count the baskets of each size.",
    example="sales --basket order_id --item product",
    options=SizesOptions,
    common="largest",
    tables=(SIZES,),
)
''',
    "src/basketsql/commands/sizes/run.py": """
from basketsql.commands.sizes import SIZES
from basketsql.sources import open_baskets, read_layout


def work(run):
    source, options = open_baskets(run.workspace, run.source, run.options.as_mining())
    with run.reading() as look_over:
        layout = read_layout(source, options)
        overview = look_over(layout)
        sizes = run.workspace.table("sizes/counted", layout=layout, largest=run.options.largest)
    return run.finish({SIZES: sizes}, {"rows": overview.rows, "baskets": overview.baskets})
""",
    "src/basketsql/commands/sizes/page.py": """
from basketsql.commands.sizes import SIZES


def part(packer):
    packer.add("sizes", packer.fetch(packer.reader.table(SIZES), "size"))
    return packer.part(("baskets",))
""",
    "src/basketsql/commands/sizes/tabs.js": """
import { heading } from "script/elements";

export const tabs = [["sizes", "Sizes", (part) => [heading(`${part.total("sizes")} sizes`)]]];
""",
    "sql/commands/sizes/counted.sql": """
SELECT size, count(*) AS baskets
FROM (SELECT count(*) AS size FROM {{ layout.rows }} AS rows GROUP BY key_1) AS sized
WHERE size <= {{ largest }}
GROUP BY size
""",
}


def with_toy(folder):
    """A copy of the project with one more command, and a function that runs its command line."""
    for part in ("src", "sql"):
        shutil.copytree(ROOT / part, folder / part)
    for name, text in TOY.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    listed = folder / "src/basketsql/commands/__init__.py"
    listed.write_text(listed.read_text().replace('"demo",', '"demo",\n    "sizes",'))
    with duckdb.connect(folder / "shop.duckdb") as con:
        store(con, ["p", "q", "pq", "pqr"])

    def run(line):
        options = {"cwd": folder, "env": {**os.environ, "PYTHONPATH": "src"}, "text": True, "check": True}
        return subprocess.run([sys.executable, "-m", "basketsql", *line.split()], stdout=-1, **options).stdout

    return run


def test_a_toy_command_gets_flags_help_publishing_show_and_a_tab(tmp_path):
    run = with_toy(tmp_path)
    assert re.search(r"Try it:\n.*demo.*\n  sizes +Count the baskets", run("--help"))
    assert re.search(r"Sizes:\n  --largest N +Leave out larger", run("sizes --help"))
    printed = run("sizes t --db shop.duckdb --basket basket --item item --largest 2 --into toy")
    assert printed.endswith("2 of 2 sizes, from 4 baskets\n")
    assert run("show toy --db shop.duckdb --format csv") == "size,baskets\n1,2\n2,1\n"
    run("report toy --db shop.duckdb")
    rows = page_rows(page_contents(tmp_path / "toy.html")["parts"]["sizes"], "sizes")
    assert [(row["size"], row["baskets"]) for row in rows] == [(1, 2), (2, 1)]
    assert '"commands/sizes/tabs"' in (tmp_path / "toy.html").read_text()


@pytest.mark.parametrize("name", NAMES)
def test_help_fits_sixty_lines_and_help_all_has_the_rest(name, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    run_cli(name, "--help")
    short = capsys.readouterr().out
    run_cli(name, "--help-all")
    whole, declared = capsys.readouterr().out, named(name)
    assert len(short.splitlines()) <= 60
    assert f"basketsql {name} {declared.example}" in short
    for text, options in ((short, declared.common.split()), (whole, declared.options.declarations())):
        assert [option for option in options if f"  --{option.replace('_', '-')} " not in text] == []


def test_each_command_has_its_folders_and_each_step_one_name():
    def folders(path):
        return {each.name for each in (ROOT / path).iterdir() if each.is_dir() and each.name.isalpha()}

    assert (
        folders("src/basketsql/commands")
        == folders("tests/commands")
        == set(NAMES)
        >= folders("sql/commands")
    )
    steps = [name for folder in FOLDERS for name in folders(f"sql/{folder}")]
    assert len(steps) == len(set(steps))
