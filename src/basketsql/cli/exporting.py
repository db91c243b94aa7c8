"""Writes every row of a result table, for programs and spreadsheets."""

import re
import shutil
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any

from basketsql.errors import InputError, LimitError
from basketsql.results import Listing
from basketsql.text import inert
from basketsql.workspace import Local, Sql

_FORMATS = ("csv", "parquet", "json", "xlsx")
# What a spreadsheet runs as a formula; a signed number is not one. Text that would look like a guarded
# formula is guarded too, so that taking one apostrophe off always gives the value back.
_FORMULA = r"(?s)^'*(\s*[=@]|[\t\r]|\s*[-+].*[^0-9.])"
# Parquet would round these, or lose their offset.
_NOT_IN_PARQUET = re.compile(r'(?<!")\b(U?HUGEINT|BIGNUM|INTERVAL|TIME WITH TIME ZONE)\b')
_SHEET_DIGITS = 15
_SHEET_ROWS = 1_048_575
_CELL_CHARACTERS = 32_767


def format_of(name: str) -> str:
    format = Path(name).suffix.lower()[1:]
    if format not in _FORMATS:
        raise InputError(f"output must end in .{', .'.join(_FORMATS)}, unlike {name}")
    return format


def _cells(listing: Listing, format: str) -> Sql:
    columns = [
        {
            "column": column,
            "heading": "'" * bool(format == "csv" and re.match(_FORMULA, column.name)) + column.name,
            "parquet_type": Sql(_NOT_IN_PARQUET.sub("VARCHAR", column.type)),
            "is_key": listing.is_key(column.name),
        }
        for column in listing.columns()
    ]
    return listing.workspace.subquery(
        "screens/cells", rows=listing.rows, cells=columns, format=format, formula=_FORMULA
    )


def _for_sheet(value: Any, *, is_key: bool) -> Any:
    """A spreadsheet keeps 15 digits. A measure may be rounded to them; any other long number becomes text."""
    if isinstance(value, int | Decimal) or (is_key and isinstance(value, float)):
        digits = Decimal(repr(value) if isinstance(value, float) else value)
        if not digits.is_finite() or digits.adjusted() >= _SHEET_DIGITS:
            return f"{value:f}" if isinstance(value, Decimal) else str(value)
        if digits != Decimal(f"{digits:.{_SHEET_DIGITS}g}"):
            return f"{digits:f}"
    return value


def _write_workbook(engine: Local, listing: Listing, path: Path) -> None:
    import xlsxwriter

    rows = listing.count() if listing.limit is None else min(listing.count(), listing.limit)
    if rows > _SHEET_ROWS:
        raise LimitError(f"{rows:,} rows do not fit a sheet's {_SHEET_ROWS:,}; use limit, or CSV or Parquet")
    keys = [listing.is_key(column.name) for column in listing.columns()]
    with xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": listing.workspace.folder()}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for place, column in enumerate(listing.columns()):
            sheet.set_column(place, place, 14 if column.is_number else 36)
            sheet.write_string(0, place, column.name)
        for number, row in enumerate(engine.stream(_cells(listing, "xlsx")), 1):
            for place, cell in enumerate(row):
                value = _for_sheet(cell, is_key=keys[place])
                if isinstance(value, str):
                    if len(value) > _CELL_CHARACTERS:
                        raise LimitError(
                            f"a cell is over a sheet's {_CELL_CHARACTERS:,} characters; use CSV or Parquet"
                        )
                    sheet.write_string(number, place, value)
                elif value is not None:
                    sheet.write(number, place, value)


def write(listing: Listing, path: Path, format: str) -> None:
    workspace = listing.workspace
    engine = workspace.local("writing a file")
    if format == "xlsx":
        _write_workbook(engine, listing, path)
    else:
        engine.run_script(
            workspace.render("screens/copy", rows=_cells(listing, format), path=str(path), format=format)
        )


def print_rows(listing: Listing, format: str) -> None:
    path = listing.workspace.folder() / listing.workspace.name("printed")
    write(listing, path, format)
    with path.open("rb") as written:
        if sys.stdout.isatty():
            sys.stdout.writelines(inert(line.decode(), keep="\n\t") for line in written)
        else:
            shutil.copyfileobj(written, sys.stdout.buffer)
