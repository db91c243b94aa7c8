"""Reads one text file or sheet into a table of untouched text cells, and checks its rows."""

from dataclasses import dataclass, replace
from pathlib import Path

from basketsql.declarations import FileOptions
from basketsql.errors import InputError, LimitError
from basketsql.sources.files import formats, headers, sheets
from basketsql.sources.files.text import HEAD_ROWS, TextCopy, plain_copy
from basketsql.workspace import Sql, Table, Workspace

_END = "\x02"
_MOST_UNNAMED_COLUMNS = 1000
TOTALS = (
    r"(?i)((grand|sub|\d+) ?)?(totals?|sum|summe|gesamt|gesamtsumme|totale?|totaal|suma)"
    r"( général| general)?:?"
)


@dataclass(frozen=True)
class Cells:
    """A file's rows, with the columns cell_1, cell_2 and so on."""

    table: Table | None
    relation: Sql
    header: headers.Header
    delimiter: str | None = None


@dataclass(frozen=True)
class CellReader:
    workspace: Workspace
    options: FileOptions
    layout: str | None
    # The words in the run's options that could name a column.
    wanted: set[str]
    keeps_empty_rows: bool = False

    def delimited(self, path: Path) -> Cells:
        with plain_copy(path, self.options, self.workspace.folder()) as copy:
            delimiter = headers.table_delimiter(copy, self.wanted)
            header = self._header(copy.records(delimiter), is_tab=formats.format_of(path) == "tab")
            if self.options.header is False and self.layout == "columns" and header.names:
                header = self._widest(header, copy, delimiter)
            width = max(header.width, 1)
            # DuckDB silently drops all that follows an unclosed quote, so a last row proves the end.
            with copy.path.open("a", encoding="utf-8", newline="\n") as text:
                text.write(f"\n{_END}\n")
            records = self.workspace.subquery(
                "files/delimited", path=str(copy.path), delimiter=delimiter, width=width
            )
            table = self._numbered(records, width, header)
        if self.workspace.rows("files/probes.last_row", cells=table, last=table.rows) != [{"cell_1": _END}]:
            raise InputError(f"a quote is never closed, in or after row {max(table.rows, 1):,}")
        table.rows -= 1
        return self._checked(table, header, width, delimiter)

    def sheet(self, path: Path) -> Cells:
        with sheets.sheet_records(self.workspace, path, self.options) as (records, width):
            header = self._header(sheets.first_rows(self.workspace, records, self.options, HEAD_ROWS))
            table = self._numbered(records, width, header)
        return self._checked(table, header, width, None)

    def _numbered(self, records: Sql, width: int, header: headers.Header) -> Table:
        empty_after = header.rows if self.keeps_empty_rows and not self.options.skip_footer else None
        return self.workspace.table("files/cells", records=records, width=width, empty_after=empty_after)

    def _header(self, records: list[list[str]], *, is_tab: bool = False) -> headers.Header:
        return headers.find_header(records, self.wanted, self.options.header, self.layout, is_tab=is_tab)

    def _widest(self, header: headers.Header, copy: TextCopy, delimiter: str) -> headers.Header:
        """With no header, the longest basket may come anywhere."""
        width = 1 + max(line.count(delimiter) for block in copy.blocks() for line in block.split("\n"))
        if width > _MOST_UNNAMED_COLUMNS:
            raise LimitError(f"a row has more than {_MOST_UNNAMED_COLUMNS:,} cells; use layout lines")
        width = max(width, header.width)
        return replace(header, names=[f"column{place}" for place in range(1, width + 1)], width=width)

    def _checked(self, table: Table, header: headers.Header, width: int, delimiter: str | None) -> Cells:
        """Refuse rows that would silently count as something they are not."""
        if not header.names:
            raise InputError("it is empty: it has no header and no rows")
        last = table.rows - (self.options.skip_footer or 0)
        named = len(header.names)
        body = self.workspace.subquery("files/ranges.body", cells=table, first=header.rows + 1, last=last)
        odd = self.workspace.row(
            "files/odd_rows", cells=table, body=body, last=last, named=named, width=width, totals=TOTALS
        )
        if odd["total"] and self.options.skip_footer != 0:
            raise InputError(
                f"a row looks like totals ({odd['total']}); "
                f"leave last rows out with skip_footer, remove subtotals, or keep all with skip_footer=0"
            )
        # Where a row is a basket of cells, it ends with its last item.
        for kind, comparison in [("short", "fewer")] * (self.layout != "columns") + [("long", "more")]:
            if odd[kind]:
                raise InputError(
                    f"a row has {comparison} cells than the {'header' if header.rows else 'widest row'}'s "
                    f"{named} ({odd[kind][:80]}); "
                    f"use skip for a title, skip_footer for a footer, or layout lines for a basket a line"
                )
        if odd["header_again"] and header.rows:
            self.workspace.warn(
                "rows that repeat the header, as those of joined exports do, are left out; "
                "if the file has no header, give header=False (--no-header)"
            )
            body = self.workspace.subquery("files/ranges.without_header", body=body, cells=table, named=named)
        return Cells(table, body, header, delimiter)
