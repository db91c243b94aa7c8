"""Writes every row of a result table, for programs and spreadsheets."""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from basketsql.cli.text import inert
from basketsql.engines.duck import DuckDB
from basketsql.errors import InputError, LimitError
from basketsql.listing import Listing
from basketsql.sqlgen.fragments import Sql

_FORMATS = ("csv", "parquet", "json", "xlsx")
# What a spreadsheet runs as a formula. A signed number is not one.
_FORMULA = r"^\s*[=@]|^[\t\r]|^\s*[-+].*[^0-9.]"
_SHEET_ROWS = 1_048_575
_CELL_CHARACTERS = 32_767


def format_of(name: str) -> str:
    format = Path(name).suffix.lower()[1:]
    if format not in _FORMATS:
        raise InputError(f"output must end in .{', .'.join(_FORMATS)}, unlike {name}")
    return format


def _cells(listing: Listing, format: str) -> Sql:
    if format == "parquet":
        return listing.rows
    columns = [
        (column, "'" + column.name if format == "csv" and re.match(_FORMULA, column.name) else column.name)
        for column in listing.columns()
    ]
    return listing.workspace.subquery(
        "output/cells", rows=listing.rows, columns=columns, format=format, formula=_FORMULA
    )


def _write_workbook(engine: DuckDB, listing: Listing, path: Path) -> None:
    import xlsxwriter

    rows = listing.count() if listing.limit is None else min(listing.count(), listing.limit)
    if rows > _SHEET_ROWS:
        raise LimitError(f"{rows:,} rows do not fit a sheet's {_SHEET_ROWS:,}; use limit, or CSV or Parquet")
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for place, column in enumerate(listing.columns()):
            sheet.set_column(place, place, 14 if column.is_number else 36)
            sheet.write_string(0, place, column.name)
        for number, row in enumerate(engine.stream(_cells(listing, "xlsx")), 1):
            for place, value in enumerate(row):
                # A spreadsheet keeps 15 digits, so a longer id goes in as text.
                if isinstance(value, str) or (isinstance(value, int) and abs(value) >= 10**15):
                    if len(str(value)) > _CELL_CHARACTERS:
                        raise LimitError(
                            f"a cell is over a sheet's {_CELL_CHARACTERS:,} characters; use CSV or Parquet"
                        )
                    sheet.write_string(number, place, str(value))
                elif value is not None:
                    sheet.write(number, place, value)


def write(listing: Listing, path: Path, format: str) -> None:
    workspace = listing.workspace
    engine = workspace.engine
    assert isinstance(engine, DuckDB)
    if format == "xlsx":
        _write_workbook(engine, listing, path)
    else:
        engine.run_script(
            workspace.render("output/copy", rows=_cells(listing, format), path=str(path), format=format)
        )


def print_rows(listing: Listing, format: str) -> None:
    with tempfile.TemporaryDirectory(prefix="basketsql-") as folder:
        path = Path(folder) / "rows"
        write(listing, path, format)
        with path.open("rb") as written:
            if sys.stdout.isatty():
                sys.stdout.writelines(inert(line.decode(), keep="\n\t") for line in written)
            else:
                shutil.copyfileobj(written, sys.stdout.buffer)
