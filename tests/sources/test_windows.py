"""Windows, simulated: its line ends and code page, and its refusal to delete or replace an open file."""

import builtins
import errno
import io
import json
import os
import tempfile
import zipfile
from pathlib import Path

import duckdb
import pytest

import basketsql
from basketsql import EngineError, InputError
from basketsql.engines.duck.errors import translated
from basketsql.sources.files import formats
from tests.helpers import page_contents, run_cli

SALES = "b,i\r\n1,tea\r\n1,寿司\r\n2,tea\r\n"
LONG = {"basket": "b", "item": "i"}
MINE = ["mine", "sales.csv", "--basket=b", "--item=i", "--min-count=1"]


@pytest.fixture(autouse=True)
def locked(tmp_path, monkeypatch):
    """The names of the files that another program has open, and shares with nobody."""
    names, files, real_open = set(), [], io.open

    def opening(file, mode="r", buffering=-1, encoding=None, errors=None, newline=None, *more, **named):
        if Path(str(file)).name in names:
            raise PermissionError(errno.EACCES, "Permission denied", str(file))
        if "b" not in mode:
            encoding = "cp1252" if encoding in (None, "locale") else encoding
            newline = "\r\n" if newline is None and "r" not in mode else newline
        files.append(real_open(file, mode, buffering, encoding, errors, newline, *more, **named))
        return files[-1]

    def unless_open(change):
        def changing(*paths, dir_fd=None):
            held = {os.fstat(file.fileno()).st_ino for file in files if not file.closed}
            for path in paths:
                if (dir_fd or Path(path).exists()) and os.lstat(path, dir_fd=dir_fd).st_ino in held:
                    raise PermissionError(errno.EACCES, "Access is denied", str(path))
            change(*paths, **({"dir_fd": dir_fd} if dir_fd else {}))

        return changing

    monkeypatch.chdir(tmp_path)
    Path("sales.csv").write_bytes(SALES.encode())
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    for module in (io, builtins):
        monkeypatch.setattr(module, "open", opening)
    for name in ("unlink", "replace", "rename"):
        monkeypatch.setattr(os, name, unless_open(getattr(os, name)))
    yield names
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("a.csv", SALES, LONG),
        ("a.csv", "tea,寿司\r\ntea\r\n", {"layout": "lines"}),
        ("a.dat", "tea 寿司\r\ntea\r\n", {}),
        ("a.jsonl", '{"i": ["tea", "寿司"]}\r\n{"i": ["tea"]}\r\n', {"item": "i"}),
        ("a.arff", "@attribute b string\r\n@attribute i string\r\n@data" + SALES[3:], LONG),
    ],
)
def test_each_kind_of_text_is_read(name, text, options):
    Path(name).write_bytes(text.encode())
    with basketsql.mine(name, min_count=1, **options) as result:
        assert result.items.select("item, count").fetchall() == [("tea", 2), ("寿司", 1)]


@pytest.mark.parametrize(
    ("name", "text", "layout", "message"),
    [("a.txt", "whole milk\r\n", "lines", "one item or several"), ("a.arff", "x\r\ny\r\n", None, "ARFF")],
)
def test_a_refusal_half_way_through_a_file_keeps_its_message(name, text, layout, message):
    Path(name).write_bytes(text.encode())
    with pytest.raises(InputError, match=message):
        basketsql.mine(name, layout=layout)


@pytest.mark.parametrize("format", ["csv", "json", "xlsx"])
def test_our_own_files_are_known_again_and_replaced(format):
    for count in (1, 2):
        run_cli(*MINE[:-1], f"--min-count={count}", f"--output=out.{format}", "--summary=s.json")
        assert json.loads(Path("s.json").read_bytes())["min_count"] == count


def test_a_report_is_known_again_and_replaced():
    for count, names in [(2, {"tea"}), (1, {"tea", "寿司"})]:
        with basketsql.mine("sales.csv", **LONG, min_count=count) as result:
            assert set(page_contents(basketsql.report(result))["parts"]["mine"]["names"]) >= names


@pytest.mark.parametrize("option", ["--output=out.csv", "--summary=out.csv"])
def test_a_locked_output_is_refused_before_any_work(locked, option):
    run_cli(*MINE, option)
    locked.add("out.csv")
    with pytest.raises(EngineError, match=r"out\.csv could not be written.*another program has it open"):
        run_cli(*MINE, option, "--db=new.duckdb", "--into=m")
    assert not Path("new.duckdb").exists()


def test_an_output_that_another_program_is_reading_is_kept_whole():
    run_cli(*MINE, "--output=out.csv")
    before = Path("out.csv").read_bytes()
    with Path("out.csv").open("rb"), pytest.raises(EngineError, match="another program has it open"):
        run_cli(*MINE, "--output=out.csv", "--show=items")
    assert (Path("out.csv").read_bytes(), list(Path().glob(".*"))) == (before, [])


def test_a_locked_source(locked):
    locked.add("sales.csv")
    with pytest.raises(InputError, match=r"sales\.csv: .*another program has it open"):
        basketsql.mine("sales.csv", **LONG)


@pytest.mark.parametrize(
    ("cause", "holder"),
    [
        ("The process cannot access the file because it is being used by another process.\r\n", ""),
        (
            "Der Prozess kann nicht zugreifen.\r\n\nFile is already open in \nC:\\duckdb.exe (PID 71)",
            " (PID 71)",
        ),
    ],
)
def test_a_locked_database(cause, holder):
    error = translated(duckdb.IOException(f'IO Error: Cannot open file "C:\\shop.duckdb": {cause}'))
    assert (type(error), str(error)) == (EngineError, f"C:\\shop.duckdb is locked by another process{holder}")


def test_a_zips_member_gets_a_name_that_windows_allows(tmp_path):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("up\\C:sales 10:30?.csv", SALES)
    assert formats.unzipped(Path("a.zip"), tmp_path).name == "C_sales 10_30_.csv"
