"""What a text file's or a sheet's first rows say: whether it is a table, and where its header is."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any

from basketsql.declarations import FileOptions
from basketsql.sources import naming
from basketsql.sources.advice.message import Reading
from basketsql.sources.files import headers, reading, sheets
from basketsql.sources.files.text import HEAD_ROWS, plain_copy
from basketsql.workspace import Workspace

LINES: Reading = {"layout": "lines"}


def records(workspace: Workspace, name: str, options: FileOptions) -> tuple[list[list[str]], str]:
    """None are given for a format that declares its own shape."""
    paths, format = reading.files_of(workspace, name)
    with reading.blaming(paths[0].name):
        if format == "workbook":
            with sheets.sheet_records(workspace, paths[0], options) as (sheet, _):
                return sheets.first_rows(workspace, sheet, options, HEAD_ROWS), format
        if format not in ("csv", "tsv", "tab", "basket", "dat"):
            return [], format
        with plain_copy(paths[0], options, workspace.folder(), only_head=True) as copy:
            found = copy.records(headers.table_delimiter(copy, set()))
    return [] if headers.declares_types(found, is_tab=format == "tab") else found, format


def are_keyed_pairs(rows: list[list[str]]) -> bool:
    """Whether every line is two values of which the first comes in runs: a basket's number and one item."""
    rows = [cells for cells in rows if cells]
    if len(rows) < 50 or any(len(cells) != 2 for cells in rows):
        return False
    firsts, seconds = zip(*rows, strict=True)
    runs = 1 + sum(one != other for one, other in pairwise(firsts))
    return 5 < runs == len(set(firsts)) < len(rows) * 0.9 and len(set(firsts) & set(seconds)) < runs / 2


def _pieces(cells: list[str]) -> set[str]:
    return {piece.strip() for cell in cells for piece in re.split("[,;|]", cell)} - {""}


def shape(rows: list[list[str]], options: FileOptions) -> tuple[list[str], Reading]:
    """The first row, and either the layout lines or the file options that read a table."""
    lines: list[Any] = [
        (line, [cell.strip().lstrip("\ufeff") for cell in cells])
        for line, cells in enumerate(rows)
        if "".join(cells).strip()
    ]
    usual, times = Counter(sum(map(bool, cells)) for _, cells in lines).most_common(1)[0]
    is_regular = times >= 0.8 * len(lines) - 2 and usual > 1
    # A title is much shorter than the header below it.
    wide = (n for n, (_, cells) in enumerate(lines[:6]) if sum(map(bool, cells)) * 2 > usual)
    start = next(wide, 0) if is_regular else 0
    line, first = lines[start]
    skip = {"skip": line} if start else {}
    # Joined exports repeat their header.
    body = [cells for _, cells in lines[start + 1 :] if cells != first or not naming.is_header(first)]
    below = _pieces([cell for cells in body for cell in cells])
    is_named = any(naming.is_id(name) or naming.is_item(name) for name in first) and not below & set(first)
    is_even = len({len(cells) for cells in (first, *body)}) == 1
    if len(first) == 1 and is_even and not is_named:
        are_lists = any(len(_pieces(cells)) > 1 for cells in (first, *body))
        is_data = len(_pieces(first)) > 1 or _pieces(first) <= below
        return first, (
            {"header": False} if is_data and options.header is None else {}
        ) if are_lists else LINES
    # A table's cells are of the kinds of those below them, and a header's are not.
    is_like_body = any(
        re.search(r"\d\d[-/:]\d\d|^-?\d+([.,]\d+)?$", cell) for cell in first
    ) and not naming.is_counted([name for name in first if name])
    are_flags = below <= {"0", "1", "True", "False", "TRUE", "FALSE", "true", "false"}
    is_like_body = is_like_body and sum(bool(re.search(r"\d", cell)) for cell in first) * 3 >= len(first)
    is_data = headers.is_like_data(first, body, "columns") or is_like_body
    is_wide_enough = len(first) >= max(map(len, body), default=0) and all(first[1:])
    is_header = is_named or (is_wide_enough and (are_flags or not is_data) and (is_even or len(body) > 20))
    if options.header or (options.header is None and is_header):
        return first, skip
    # Rows of items repeat their values across columns, and a table's do not.
    ends = [{cells[place] for cells in (first, *body)} - {""} for place in (0, -1)]
    are_apart = len(ends[0] & ends[1]) < len(ends[0]) / 2 or all(map(headers.NUMBER.fullmatch, below))
    if is_regular and is_even and are_apart:
        return first, skip | {"header": False}
    return lines[0][1], LINES
