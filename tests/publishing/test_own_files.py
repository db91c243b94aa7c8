"""A file is replaced only if we could have written it, and every value reaches it unchanged."""

import csv
import json
import re
import subprocess
import sys
from decimal import Decimal

import duckdb
import openpyxl
import pytest

import basketsql
from basketsql import InputError
from basketsql.cli import own_files
from basketsql.publishing.safe_files import replacing
from tests.helpers import mine_t, page_contents, run_cli, store

SALES = "b,i\n1,p\n1,q\n2,p\n2,q\n"
LONG = ["--basket", "b", "--item", "i"]


@pytest.fixture(autouse=True)
def sales(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sales.csv").write_text(SALES)
    return tmp_path / "sales.csv"


@pytest.mark.parametrize("option", ["--output", "--summary"])
@pytest.mark.parametrize(
    "source",
    [["FROM sales.csv"], ["v", "--db", "db.duckdb"], ["SELECT 1 AS b, 2 AS i", "--where", "b IN (SELECT b FROM sales.csv)"]],
)  # fmt: skip
def test_a_file_that_the_sql_reads_is_never_overwritten(sales, source, option):
    with duckdb.connect("db.duckdb") as con:
        con.execute("CREATE VIEW v AS FROM 'sales.csv'")
    with pytest.raises(InputError, match=r"sales\.csv exists, and holds something"):
        run_cli("mine", *source, *LONG, option, "sales.csv")
    assert sales.read_text() == SALES


@pytest.mark.parametrize("format", ["csv", "json", "parquet", "xlsx"])
def test_our_own_files_and_empty_ones_are_replaced(tmp_path, format):
    target = tmp_path / f"out[1].{format}"
    target.touch()
    given = ["mine", "sales.csv", *LONG, "--output", target, "--summary", "s.json"]
    for extra in (
        ["--min-count=9"],
        ["--show=itemsets"],
        ["--measures=zhang"],
        ["--by=1 AS One"],
        ["--by=1 AS One"],
    ):
        before = target.read_bytes()
        run_cli(*given, *extra)
        assert target.read_bytes() != before or "--by=1 AS One" in extra
    assert {path.name for path in tmp_path.iterdir()} == {"sales.csv", target.name, "s.json"}


@pytest.mark.parametrize("format", ["csv", "json", "parquet", "xlsx"])
def test_a_file_with_a_users_additions_is_kept(tmp_path, format):
    target = tmp_path / f"out.{format}"
    given = ["mine", "sales.csv", *LONG, "--output", target]
    run_cli(*given)
    if format == "xlsx":
        book = openpyxl.load_workbook(target)
        book.active["A2"].comment = openpyxl.comments.Comment("check this", "buyer")
        book.save(target)
    else:
        array = " (ARRAY)" if format == "json" else ""
        duckdb.connect().execute(
            f"CREATE TABLE t AS FROM '{target}'; COPY (SELECT 'x' AS note, * FROM t) TO '{target}'{array}"
        )
    before = target.read_bytes()
    with pytest.raises(InputError, match="delete it, or choose another name"):
        run_cli(*given)
    assert target.read_bytes() == before


def test_a_report_replaces_only_a_report(con, tmp_path):
    store(con, ["pq", "pq"])
    mine_t(con, into="a").close()
    assert basketsql.report("a", db=con) == basketsql.report("a", db=con)
    for name in ("index.html", "sales.csv"):
        (tmp_path / name).write_text("precious")
        with pytest.raises(InputError, match="holds something"):
            basketsql.report("a", db=con, output=name)
        assert (tmp_path / name).read_text() == "precious"


def test_what_a_killed_writer_left_is_cleared_by_the_next(tmp_path):
    dying = "from basketsql.publishing.safe_files import replacing; import os\nwith replacing('', 'o.json', bool): os.kill(os.getpid(), 9)"
    subprocess.run([sys.executable, "-c", dying], check=False)
    assert len(list(tmp_path.iterdir())) == 2
    with replacing("summary", "o.json", own_files.is_summary) as draft:
        assert draft.parent == tmp_path
    assert {path.name for path in tmp_path.iterdir()} == {"sales.csv", "o.json"}


def exported(tmp_path, items, format):
    target = tmp_path / f"items.{format}"
    run_cli(
        "mine",
        f"SELECT 1 AS b, unnest({items}) AS i",
        *LONG,
        "--min-count=1",
        "--show=items",
        "--output",
        target,
    )
    if format == "xlsx":
        return [row[0] for row in openpyxl.load_workbook(target).active.values][1:]
    if format == "parquet":
        return [row[0] for row in duckdb.connect().read_parquet(str(target)).fetchall()]
    with target.open(newline="") as text:
        rows = csv.DictReader(text) if format == "csv" else json.load(text, parse_float=Decimal)
        return [row["item"] for row in rows]


@pytest.mark.parametrize("format", ["csv", "json", "parquet", "xlsx"])
@pytest.mark.parametrize(
    ("type", "values"),
    [
        ("DECIMAL(20, 0)", ["12345678901234567890", "12345678901234567891"]),
        ("DECIMAL(30, 20)", ["0.10000000000000000001", "0.10000000000000000002"]),
        ("HUGEINT", [str(2**126), str(2**126 + 1)]),
        ("UBIGINT", [str(2**63), str(2**63 + 1)]),
        ("DOUBLE", ["0.3", "0.30000000000000004"]),
        ("TIMESTAMP", ["2025-01-01 00:00:00.000001", "2025-01-01 00:00:00.000002"]),
        ("INTERVAL", ["00:00:00.000001", "00:00:00.000002"]),
    ],
)
def test_values_cross_every_export_unchanged(tmp_path, type, values, format):
    assert list(map(str, exported(tmp_path, f"{values}::{type}[]", format))) == values


def test_the_guard_against_formulas_can_be_undone(tmp_path):
    cells = exported(tmp_path, "['=x', '''=x', '''''=x', '''tis', '+1' || chr(10) || '+x']", "csv")
    assert sorted(cells) == sorted(["'=x", "''=x", "'''=x", "'tis", "'+1\n+x"])
    assert sorted(re.sub(r"^'('*[=+])", r"\1", cell) for cell in cells) == [
        "''=x",
        "'=x",
        "'tis",
        "+1\n+x",
        "=x",
    ]


def test_a_report_holds_no_sql_keys_or_customers(con):
    con.execute("""CREATE TABLE t AS SELECT 'key-secret' AS basket, item, who || '-secret' AS who
                   FROM unnest(['p', 'q']) a(item), unnest(['ann', 'bob']) b(who)""")
    for by in (None, "who"):
        basketsql.mine(
            "SELECT *, 'salt-secret' AS salt FROM t",
            db=con,
            basket="basket",
            item="item",
            label="replace(item, 'label-secret', '')",
            customer="who",
            by=by,
            where="who <> 'secret@example.com'",
            min_count=1,
            into="a",
        ).close()
        contents = str(page_contents(basketsql.report("a", db=con)))
        assert ("['p', 'q']" in contents, "'item': 'item'" in contents, "secret" in contents) == (
            True,
            True,
            False,
        )
