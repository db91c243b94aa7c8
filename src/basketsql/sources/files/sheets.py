"""Reads one sheet of a workbook as text cells."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

from basketsql.declarations import FileOptions
from basketsql.errors import InputError, nearest
from basketsql.workspace import Sql, Workspace


def _with_older_errors(path: Path) -> bytes:
    """The reader gives up on a whole sheet at a newer kind of error cell, such as #SPILL!."""
    copy = BytesIO()
    with (
        zipfile.ZipFile(path) as book,
        zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as mended,
    ):
        for name in book.namelist():
            cells = rb'( t="e"[^>]*>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>)#[^<]*'
            mended.writestr(name, re.sub(cells, rb"\1#VALUE!", book.read(name)))
    return copy.getvalue()


def _filled_sheets(workbook: Path | bytes, wanted: str | None) -> list[Any]:
    import fastexcel

    book = fastexcel.read_excel(workbook)
    names = [name for name in book.sheet_names if not wanted or name.casefold() == wanted.casefold()]
    if wanted and not names:
        raise InputError(f"there is no sheet {wanted!r}{nearest(wanted, book.sheet_names)}")
    try:
        # As text, or codes that come after many numbers would turn NULL.
        sheets = [book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string") for name in names]
    except fastexcel.CalamineError as error:
        if "Unsupported cell error" not in str(error) or not isinstance(workbook, Path):
            raise
        return _filled_sheets(_with_older_errors(workbook), wanted)
    return [sheet for sheet in sheets if sheet.height and sheet.width]


@contextmanager
def sheet_records(workspace: Workspace, path: Path, options: FileOptions) -> Iterator[tuple[Sql, int]]:
    """Its rows below any that are skipped, as cell_1, cell_2 and so on; and their width."""
    import fastexcel
    from arro3.core import Table as ArrowTable

    try:
        filled = _filled_sheets(path, options.sheet)
    except fastexcel.FastExcelError as error:
        raise InputError(f"it cannot be read as a workbook: {str(error).splitlines()[0]}") from None
    if len(filled) != 1:
        listed = ", ".join(sheet.name for sheet in filled)
        raise InputError(f"it has the sheets {listed}; choose one with sheet" if filled else "it has no rows")
    name, rows = workspace.name("sheet"), ArrowTable.from_arrow(filled[0])
    with workspace.engine.registered(name, rows.slice(min(options.skip or 0, rows.num_rows))):
        yield workspace.subquery("files/sheet", sheet=name, width=filled[0].width), filled[0].width


def first_rows(workspace: Workspace, records: Sql, options: FileOptions, limit: int) -> list[list[str]]:
    """Skipped rows are blank, so that row numbers stay true."""
    rows = workspace.rows("lib/relations.select", relation=records, limit=limit)
    return [[]] * (options.skip or 0) + [[cell or "" for cell in row.values()] for row in rows]
