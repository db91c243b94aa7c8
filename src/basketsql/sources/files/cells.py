"""Reads one text file or sheet into a table of untouched text cells, and checks its rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from basketsql.engines.duck import DuckDB
from basketsql.errors import InputError, nearest
from basketsql.options.common import FileOptions
from basketsql.sources.files import headers
from basketsql.sources.files.text import plain_copy
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import Table, Workspace

_HEAD_ROWS = 200
_END = "\x02"


@dataclass(frozen=True)
class Cells:
    """A file's rows, with the columns cell_1, cell_2 and so on."""

    table: Table
    relation: Sql
    names: list[str]
    delimiter: str | None = None


@dataclass(frozen=True)
class CellReader:
    workspace: Workspace
    engine: DuckDB
    options: FileOptions

    def delimited(self, path: Path, wanted: set[str]) -> Cells:
        with plain_copy(path, self.options, self.workspace.folder()) as copy:
            delimiter = headers.table_delimiter(copy, wanted)
            header = headers.find_header(copy.records(delimiter), wanted)
            width = max(header.width, 1)
            # DuckDB silently drops all that follows an unclosed quote, so a last row proves the end.
            with copy.path.open("a", encoding="utf-8") as text:
                text.write(f"\n{_END}\n")
            records = self.workspace.subquery(
                "files/delimited", path=str(copy.path), delimiter=delimiter, width=width
            )
            table = self.workspace.table("files/cells", records=records, width=width)
        if self.workspace.rows("files/last_row", cells=table, last=table.rows) != [{"cell_1": _END}]:
            raise InputError(f"a quote is never closed, in or after row {max(table.rows, 1):,}")
        table.rows -= 1
        return self._checked(table, header, width, delimiter)

    def sheet(self, path: Path, wanted: set[str]) -> Cells:
        with self._sheet_records(path) as (records, width):
            head = self.workspace.rows("select", relation=records, limit=_HEAD_ROWS)
            first_rows = [[cell or "" for cell in row.values()] for row in head]
            header = headers.find_header([[]] * (self.options.skip or 0) + first_rows, wanted)
            table = self.workspace.table("files/cells", records=records, width=width)
        return self._checked(table, header, width, None)

    def lines(self, path: Path, format: str) -> Table:
        """A row for each line, with its cells as the list `item`."""
        if format == "workbook":
            with self._sheet_records(path) as (records, width):
                return self.workspace.table("files/lines", records=records, width=width)
        with plain_copy(path, self.options, self.workspace.folder()) as copy:
            delimiter = headers.line_delimiter(copy, {"dat": " ", "tsv": "\t"}.get(format, ","))
            pattern = Sql(r"\x{{{}}}").fill(Sql(f"{ord(delimiter):x}"))
            return self.workspace.table(
                "files/lines", path=str(copy.path), delimiter=pattern, words=delimiter == " ", width=None
            )

    @contextmanager
    def _sheet_records(self, path: Path) -> Iterator[tuple[Sql, int]]:
        import fastexcel
        from arro3.core import Table as ArrowTable

        try:
            book = fastexcel.read_excel(path)
            names = book.sheet_names
            if self.options.sheet:
                names = [name for name in names if name.casefold() == self.options.sheet.casefold()]
                if not names:
                    close = nearest(self.options.sheet, book.sheet_names)
                    raise InputError(f"there is no sheet {self.options.sheet!r}{close}")
            # As text, or codes that come after many numbers would turn NULL.
            skip = self.options.skip or 0
            sheets = [
                book.load_sheet(name, header_row=None, skip_rows=skip, dtypes="string") for name in names
            ]
        except fastexcel.FastExcelError as error:
            raise InputError(f"it cannot be read as a workbook: {str(error).splitlines()[0]}") from None
        filled = [sheet for sheet in sheets if sheet.height and sheet.width]
        if len(filled) != 1:
            listed = ", ".join(sheet.name for sheet in filled)
            raise InputError(
                f"it has the sheets {listed}; choose one with sheet" if filled else "it has no rows"
            )
        name = self.workspace.name("sheet")
        with self.engine.registered(name, ArrowTable.from_arrow(filled[0])):
            yield self.workspace.subquery("files/sheet", sheet=name, width=filled[0].width), filled[0].width

    def _checked(self, table: Table, header: headers.Header, width: int, delimiter: str | None) -> Cells:
        """Refuse rows that would silently count as something they are not."""
        if not header.names:
            raise InputError("it is empty: it has no header and no rows")
        last = table.rows - (self.options.skip_footer or 0)
        named = len(header.names)
        body = self.workspace.subquery("files/body", cells=table, last=last)
        odd = self.workspace.row(
            "files/odd_rows", cells=table, body=body, last=last, named=named, width=width
        )
        if odd["total"] and self.options.skip_footer != 0:
            raise InputError(
                f"a row looks like totals ({odd['total']}); "
                f"leave last rows out with skip_footer, remove subtotals, or keep all with skip_footer=0"
            )
        for kind, comparison in (("short", "fewer"), ("long", "more")):
            if odd[kind]:
                raise InputError(
                    f"a row has {comparison} cells than the header's {named} ({odd[kind][:80]}); "
                    f"use skip for a title, skip_footer for a footer, or layout lines for a basket a line"
                )
        if odd["header_again"]:
            raise InputError("its header comes again among the rows; read joined files apart, with a glob")
        return Cells(table, body, header.names, delimiter)
