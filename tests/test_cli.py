import csv
import json
import os
import pty
import re
import subprocess
import sys

import duckdb
import openpyxl
import pytest

from tests.helpers import COMMAND, cli, store

HOSTILE = ["=cmd|' /C calc'!A0", "\x1b[2J\x9b[bold red]x[/]", "{{ 7 * 7 }}'\"; --", "@SUM(1)", "-5"]


@pytest.fixture
def mine(tmp_path):
    with duckdb.connect(tmp_path / "db.duckdb") as con:
        store(con, ["pq", "pq", "p", "r"])
    return ["mine", "t", "--db", tmp_path / "db.duckdb", "--basket", "basket", "--item", "item"]


@pytest.fixture
def hostile(tmp_path):
    name = '{{ t }}\'s "table"'
    with duckdb.connect(tmp_path / "db.duckdb") as con:
        con.execute(
            """CREATE TABLE "{{ t }}'s ""table\"\"" AS
            SELECT b AS "{% b %}", i AS "i'--", '+1+1' AS "=by\x1b" FROM range(2) x(b), unnest(?) y(i)""",
            [HOSTILE],
        )
    return [
        "mine",
        name,
        "--db",
        tmp_path / "db.duckdb",
        "--basket",
        "{% b %}",
        "--item",
        "i'--",
        "--by",
        "=by\x1b",
    ]


def on_a_terminal(arguments):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "200"}
    with subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        with open(ours, "rb", buffering=0) as screen:  # noqa: PTH123
            shown = b""
            try:
                while chunk := screen.read(4096):
                    shown += chunk
            except OSError:  # How Linux says that the other side has closed.
                pass
    return shown.decode()


def test_help_imports_nothing_heavy():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "mine", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "--min-support" in shown.stdout
    assert not {"duckdb", "sqlglot", "jinja2"} & {
        line.split("|")[-1].strip() for line in shown.stderr.splitlines()
    }


def test_the_table_shows_one_rule_for_each_itemset(mine):
    done = cli(*mine)
    assert (done.returncode, done.stderr) == (0, "")
    assert [line.split()[:6] for line in done.stdout.splitlines() if "=>" in line] == [
        ["q", "=>", "p", "2", "50.0%", "100.0%"]
    ]
    assert "1 of 2 rules, from 4 baskets" in done.stdout


def test_progress_shows_on_a_terminal(mine):
    assert "level 2: 1 frequent of 1 candidates" in on_a_terminal(mine)


def test_formats_print_every_row(mine):
    rules = json.loads(cli(*mine, "--format", "json").stdout)
    assert [(rule["antecedent"], rule["conviction"]) for rule in rules] == [(["q"], None), (["p"], 1.5)]
    printed = cli(
        *mine, "--format", "csv", "--show", "itemsets", "--order-by", "count asc", "--limit", "2"
    ).stdout
    assert list(csv.reader(printed.splitlines())) == [
        ["items", "length", "count", "support"],
        ['["q"]', "1", "2", "0.5"],
        ['["p","q"]', "2", "2", "0.5"],
    ]


@pytest.mark.parametrize("format", ["csv", "json", "parquet"])
def test_output_files(mine, tmp_path, format):
    target = tmp_path / f"it's.{format}"
    assert cli(*mine, "--output", target, "--summary", tmp_path / "s.txt").returncode == 0
    assert duckdb.connect().execute(f"SELECT rule FROM read_{format}(?)", [str(target)]).fetchall() == [
        ("q => p",),
        ("p => q",),
    ]
    assert json.loads((tmp_path / "s.txt").read_text())["rules"] == 2
    assert {path.name for path in tmp_path.iterdir()} == {"db.duckdb", target.name, "s.txt"}


def test_output_never_overwrites_an_input(tmp_path):
    source, db = tmp_path / "s.csv", tmp_path / "db.parquet"
    source.write_text("p,q\n")
    (tmp_path / "link.csv").symlink_to(source)
    for arguments in (
        [source, "--output", tmp_path / "link.csv"],
        [tmp_path / "*.csv", "--summary", source],
        [source, "--db", db, "--into", "a", "--output", db],
    ):
        done = cli("mine", "--layout", "lines", *arguments)
        assert (done.returncode, "would overwrite" in done.stderr) == (2, True)
    assert source.read_text() == "p,q\n"


def test_a_failed_write_leaves_the_old_file(tmp_path):
    target = tmp_path / "out.xlsx"
    cli("mine", "SELECT ['a'] AS item", "--item", "item", "--output", target)
    old = target.read_bytes()
    done = cli(
        "mine",
        "SELECT ['a', repeat('b', 40000)] AS item",
        "--item",
        "item",
        "--min-count",
        "1",
        "--output",
        target,
    )
    assert (done.returncode, target.read_bytes(), list(tmp_path.iterdir())) == (3, old, [target])


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--min-support", "5"], 2, "5%"),
        (["--label", "itme"], 2, "nearest: item"),
        (["--db", "other.duckdb"], 2, "--db takes one value, but is given 2 times"),
        (["--min-suport", "1%"], 2, "--min-support"),
        (["--order-by", "lfit"], 2, "nearest: lift"),
        (["--show", "all"], 2, "itemsets"),
        (["--output", "rules.doc"], 2, ".xlsx"),
        (["--max-itemsets", "2", "--min-count", "2"], 3, "max_itemsets"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(mine, arguments, status, message):
    done = cli(*mine, "--into", "a", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert message in done.stderr
    with duckdb.connect(mine[3]) as con:
        assert con.sql("SHOW TABLES").fetchall() == [("t",)]


def test_no_rules_is_not_a_failure(mine):
    done = cli(*mine, "--min-support", "90%")
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)
    assert "3 of 4 baskets" in done.stderr


def test_log_sql_shows_join_prune_and_count(shop):
    logged = cli(
        "mine",
        "sales",
        "--db",
        shop,
        "--basket",
        "order_id",
        "--item",
        "product",
        "--min-count=5",
        "--log-sql",
    ).stderr
    statements = [" ".join(each.split()) for each in logged.split(";\n")]
    *_, candidates = (each for each in statements if each.startswith("-- apriori/3_candidates"))
    assert re.search(
        r"FROM (\w+) AS x JOIN \1 AS y ON y.prefix = x.prefix AND y.item_(\d) > x.item_\2", candidates
    )
    assert re.search(r"NOT EXISTS \(SELECT 1 FROM \w+ AS frequent WHERE frequent.fingerprint =", candidates)
    assert any(re.search(r"bit_count.* GROUP BY left_id, right_id", each) for each in statements)


def test_job_file(mine, tmp_path):
    job = tmp_path / "job.toml"
    job.write_text(
        f'source = "t"\ndb = "{mine[3]}"\nbasket = "basket"\nitem = "item"\nmin_confidence = 1\nformat = "json"\n'
    )
    assert len(json.loads(cli("mine", "--config", job).stdout)) == 1
    assert len(json.loads(cli("mine", "--config", job, "--min-confidence", "0.5").stdout)) == 2
    job.write_text("min_suport = 0.1")
    assert "nearest: min_support" in cli("mine", "--config", job).stderr


def test_text_stays_text_on_the_terminal(hostile):
    for extra in (["--limit", "99"], ["--format", "csv"], ["--log-sql", "--exclude", "\x1b[2J"]):
        shown = on_a_terminal([*hostile, *extra])
        assert "\x1b[2J" not in shown
        assert "\x9b" not in shown
        assert "[bold red]x[/]" in shown
        assert "{{ 7 * 7 }}" in shown


def test_text_stays_text_in_spreadsheets(hostile, tmp_path):
    rows = list(csv.reader(cli(*hostile, "--show", "items", "--format", "csv").stdout.split("\n")[:-1]))
    assert (rows[0][0], rows[1][0]) == ("'=by\x1b", "'+1+1")
    assert {row[1] for row in rows[1:]} == {"'" + HOSTILE[0], *HOSTILE[1:3], "'@SUM(1)", "-5"}
    cli(*hostile, "--output", tmp_path / "r.xlsx", "--into", "{{ x }}.it's")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "r.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert f"{HOSTILE[0]} => -5" in {cell.value for cell in cells}


def test_standard_output_that_is_full_or_not_unicode(mine):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run(
            [*COMMAND, *mine, "--format", "csv"], stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (4, 1)
    assert (
        "\\u5bff"
        in cli(*mine, "--label", "item || '寿'", env={**os.environ, "PYTHONIOENCODING": "ascii"}).stdout
    )


def test_a_job_file_cannot_give_an_option_twice(tmp_path):
    (tmp_path / "job.toml").write_text("min_support = 0.02\nmin-support = 0.5\n")
    done = cli("mine", "--config", tmp_path / "job.toml")
    assert (done.returncode, "min-support is given twice" in done.stderr) == (2, True)
