"""Recognises the files that --output and --summary write, by what they hold."""

import csv
import json
import zipfile
from collections.abc import Sequence
from pathlib import Path

import fastexcel

from basketsql.commands import every_command
from basketsql.declarations import RUNS
from basketsql.engines import local_workspace
from basketsql.errors import Error
from basketsql.workspace import Sql

# All that our workbooks are made of. A spreadsheet program adds to these whenever it saves one.
_WORKBOOK_PARTS = {
    *("[Content_Types].xml", "_rels/.rels", "docProps/app.xml", "docProps/core.xml", "xl/workbook.xml"),
    *("xl/_rels/workbook.xml.rels", "xl/styles.xml", "xl/theme/theme1.xml", "xl/worksheets/sheet1.xml"),
}
_UNREADABLE = (ValueError, csv.Error, zipfile.BadZipFile, Error, fastexcel.FastExcelError)


def _json_header(path: Path) -> list[str] | None:
    """We write an array with one object on each line."""
    with path.open(encoding="utf-8") as lines:
        opening, first = lines.readline(3), lines.readline().strip().removesuffix(",")
        if opening == "[\n" and not first and lines.read(3).strip() == "]":
            return None
    row = json.loads(first) if opening == "[\n" else None
    return list(row) if isinstance(row, dict) else []


def _header(path: Path, format: str) -> list[str] | None:
    """None for a file with neither rows nor names."""
    if format == "json":
        return _json_header(path)
    if format == "csv":
        with path.open(encoding="utf-8", newline="") as lines:
            return [name.removeprefix("'") for name in next(csv.reader(lines), [])]
    if format == "parquet":
        with local_workspace() as local:
            pattern = str(path).translate({ord(sign): f"[{sign}]" for sign in "*?["})
            rows = Sql("read_parquet({}, hive_partitioning = false)").fill(local.dialect.literal(pattern))
            return [column.name for column in local.columns(rows)]
    with zipfile.ZipFile(path) as book:
        if set(book.namelist()) != _WORKBOOK_PARTS:
            return []
    return [column.name for column in fastexcel.read_excel(path).load_sheet(0, n_rows=1).available_columns()]


def is_table(path: Path, format: str, keys: Sequence[str], *, keys_alone: bool) -> bool:
    """Whether a file has just the columns of a result table, after any of these segments and keys."""
    try:
        header = _header(path, format)
    except _UNREADABLE:
        return False
    if header is None:
        return True
    given = {key.lower() for key in keys}
    names = {name for name in header if name.lower() not in given}
    if not names:
        return keys_alone and bool(header)
    kinds = [RUNS, *(kind for command in every_command() for kind in (*command.tables, *command.answers))]
    return any(set(kind.required({})) - given <= names <= set(kind.names()) for kind in kinds)


def is_summary(path: Path) -> bool:
    try:
        with path.open(encoding="utf-8") as text:
            return text.read(14) == '{\n  "run_id": ' and "warnings" in json.loads(path.read_bytes())
    except ValueError:
        return False
