"""Finds a file's separator and header from its first lines, or says which option settles them."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from basketsql.errors import InputError
from basketsql.sources.files.text import DELIMITERS, TextCopy

# Stands in where a file has one column, so that no line is cut.
NO_DELIMITER = "\x1f"


@dataclass(frozen=True)
class Header:
    names: list[str]
    # The widest of the first rows: some programs end each row with separators.
    width: int


def _filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _rows(records: list[list[str]]) -> list[tuple[int, list[str]]]:
    """The rows that hold something, with their line numbers."""
    return [(line, cells) for line, cells in enumerate(records, 1) if re.search(r"[^\s,;|]", "".join(cells))]


def _title_error(line: int) -> InputError:
    return InputError(
        f"the header seems to be on line {line}, under a title; leave that out with skip={line - 1}"
    )


def table_delimiter(copy: TextCopy, wanted: set[str]) -> str:
    """The separator that best reveals a header: one with the wanted names, as wide as the rows."""

    def merit(delimiter: str) -> tuple[int, bool, float, int]:
        rows = [cells for _, cells in _rows(copy.records(delimiter))] or [[]]
        named = max(len(wanted & {cell.strip().casefold() for cell in cells}) for cells in rows)
        width, times = Counter(map(len, rows)).most_common(1)[0]
        splits = len(rows[0]) > 1 or (width > 1 and not named)
        return named, splits, times / len(rows), width

    return copy.delimiter or max((NO_DELIMITER, *DELIMITERS), key=merit)


def line_delimiter(copy: TextCopy, default: str) -> str:
    if copy.delimiter or default != ",":
        return copy.delimiter or default
    unquoted = re.sub(r'"[^"]*"', "", "".join(copy.head))
    found = [each for each in DELIMITERS if re.search(rf"\S *{re.escape(each)}", unquoted)]
    if len(found) > 1:
        listed = " and ".join(map(repr, found))
        raise InputError(f"it holds {listed}; say which one separates items with the option delimiter")
    return found[0] if found else default


def find_header(records: list[list[str]], wanted: set[str]) -> Header:
    rows = _rows(records)
    if not rows:
        return Header([], 0)
    header = rows[0][1]
    named = [len(wanted & {cell.casefold() for cell in _filled(cells)}) for _, cells in rows]
    if max(named) > max(named[0], min(1, len(wanted) - 1)):
        raise _title_error(rows[named.index(max(named))][0])
    usual = Counter(len(_filled(cells)) for _, cells in rows).most_common(1)[0][0]
    if not named[0] and header[0].strip() and len(_filled(header)) * 2 <= usual:
        raise _title_error(next(line for line, cells in rows if len(_filled(cells)) >= usual))

    names = [unicodedata.normalize("NFC", cell.strip()) for cell in header]
    while not names[-1]:
        names.pop()
    repeated = [name for name, times in Counter(map(str.casefold, filter(None, names))).items() if times > 1]
    if repeated:
        raise InputError(
            f"the header on line {rows[0][0]} has two columns called {repeated[0]!r}; "
            f"if that line is no header, use skip or layout lines"
        )
    names = [name or f"Unnamed: {place}" for place, name in enumerate(names)]
    return Header(names, max(len(cells) for _, cells in rows))
