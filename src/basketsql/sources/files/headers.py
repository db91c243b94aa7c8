"""Finds a file's separator and header from its first lines, or says which option settles them."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace

from basketsql.errors import InputError
from basketsql.sources.files.text import DELIMITERS, TextCopy
from basketsql.sources.needs import Declared, unique_names

# Stands in where a file has one column, so that no line is cut.
NO_DELIMITER = "\x1f"
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_ORANGE_TYPES = {
    **dict.fromkeys(["d", "discrete"], "category"),
    **dict.fromkeys(["c", "continuous"], "number"),
    **dict.fromkeys(["s", "string", "text", "basket"], "ignored"),
    **dict.fromkeys(["t", "time", ""], ""),
}
_ORANGE_ROLES = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S*) *)*")


@dataclass(frozen=True)
class Header:
    names: list[str]
    # The widest of the first rows: some programs end each row with separators.
    width: int
    # How many of the rows that hold something it takes up.
    rows: int = 1
    declared: Declared = field(default_factory=Declared)


def _filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _rows(records: list[list[str]]) -> list[tuple[int, list[str]]]:
    """The rows that hold something, with their line numbers."""
    return [(line, cells) for line, cells in enumerate(records, 1) if re.search(r"[^\s,;|]", "".join(cells))]


def _names(cells: list[str]) -> list[str]:
    names = [unicodedata.normalize("NFC", re.sub("[\xa0\u2007\u202f]", " ", cell).strip()) for cell in cells]
    while not names[-1]:
        names.pop()
    return names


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

    best = copy.delimiter or max((NO_DELIMITER, *DELIMITERS), key=merit)
    if best != NO_DELIMITER:
        return best
    # Names hold spaces too, so a space separates only where the file is otherwise of no use.
    named, _, regular, width = merit(" ")
    has_numbers = all(NUMBER.fullmatch(word) for line in copy.head[1:] for word in line.split())
    is_wanted = named > merit(best)[0] or {"column1", "column2"} <= wanted
    return " " if width > 1 and (has_numbers or (regular == 1 and is_wanted)) else best


def _refuse_title(rows: list[tuple[int, list[str]]], wanted: set[str]) -> None:
    header = rows[0][1]
    named = [len(wanted & {cell.casefold() for cell in _filled(cells)}) for _, cells in rows]
    if max(named) > max(named[0], min(1, len(wanted) - 1)):
        raise _title_error(rows[named.index(max(named))][0])
    usual = Counter(len(_filled(cells)) for _, cells in rows).most_common(1)[0][0]
    if not named[0] and header[0].strip() and len(_filled(header)) * 2 <= usual:
        raise _title_error(next(line for line, cells in rows if len(_filled(cells)) >= usual))


def is_like_data(names: list[str], body: list[list[str]], layout: str | None) -> bool:
    """Whether a first row looks like the rows below it: it holds their values, or only numbers."""
    if not body:
        return all(map(NUMBER.fullmatch, names)) and layout != "onehot"
    columns = [{cells[place].strip() for cells in body if place < len(cells)} for place in range(len(names))]
    everywhere = set().union(*columns)
    recurs = [
        name in (everywhere if layout == "columns" else column)
        for name, column in zip(names, columns, strict=True)
        if name
    ]
    are_numbers = all(NUMBER.fullmatch(name) for name in names if name)
    if layout == "onehot":  # Its columns may be named by the items' numbers.
        return all(recurs)
    # pandas numbers a frame's columns from 0.
    is_from_pandas = _filled(names) == [str(n) for n in range(len(recurs))] and not all(
        NUMBER.fullmatch(cell) for cell in everywhere if cell
    )
    return not is_from_pandas and (are_numbers or sum(recurs) * 2 >= len(recurs))


def _orange(rows: list[tuple[int, list[str]]], *, is_tab: bool) -> tuple[int, Declared] | None:
    """Orange writes each column's type under its name, and its role under that. The roles may be blank."""
    if len(rows) < 2:
        return None
    names = _names(rows[0][1])
    types, roles = (
        _names([*cells, *[""] * len(names), "."])[: len(names)] for _, cells in [*rows, (0, [])][1:3]
    )
    follows_blank = len(rows) < 3 or rows[2][0] > rows[1][0] + 1
    if follows_blank and not re.search("class|meta|ignore|weight", " ".join(roles)):
        roles = [""] * len(names)
    # A list of values stands for a discrete column.
    kinds = [_ORANGE_TYPES.get(each, "category" if " " in each else None) for each in types]
    is_telling = any(each in _ORANGE_TYPES and len(each) > (0 if is_tab else 6) for each in types) or (
        is_tab and "class" in roles
    )
    if None in kinds or not is_telling or not all(map(_ORANGE_ROLES.fullmatch, roles)):
        return None
    kinds = [
        "ignored" if re.match(r"(meta|ignore|weight|[miw])\b", role) else kind
        for kind, role in zip(kinds, roles, strict=True)
    ]
    declared = Declared(
        kinds={name: kind for name, kind in zip(names, kinds, strict=True) if kind}, has_types=True
    )
    return 2 + any(roles), declared


def declares_types(records: list[list[str]], *, is_tab: bool) -> bool:
    return _orange(_rows(records), is_tab=is_tab) is not None


def find_header(
    records: list[list[str]],
    wanted: set[str],
    given: bool | None,
    layout: str | None,
    *,
    is_tab: bool = False,
) -> Header:
    rows = _rows(records)
    if not rows:
        return Header([], 0)
    width = max(len(cells) for _, cells in rows)
    if given is False:
        return Header([f"column{place}" for place in range(1, width + 1)], width, rows=0)
    line, header = rows[0]
    names, orange = _names(header), _orange(rows, is_tab=is_tab)
    if given is None and not orange:
        body = [[cells[0].lstrip("\ufeff"), *cells[1:]] for _, cells in rows[1:]]
        # Joined files repeat their header, which says nothing of what the first row is.
        if is_like_data(names, [cells for cells in body if cells != header] or body, layout):
            raise InputError(
                f"line {line} ({', '.join(names)[:60]}) looks like data, and not like a header; "
                f"give header=False (--no-header), which names the columns column1, column2 and so on, "
                f"or else header=True"
            )
        _refuse_title(rows, wanted)
    folded = Counter(name.casefold() for name in names if name.casefold() in wanted)
    if repeated := [name for name, times in folded.items() if times > 1]:
        raise InputError(
            f"the header on line {line} has two columns called {repeated[0]!r}; "
            f"if that line is no header, use skip, header=False or layout lines"
        )
    written = [name or f"Unnamed: {place}" for place, name in enumerate(names)]
    taken, declared = orange or (1, Declared())
    unique = unique_names(written)
    # Two columns of the very same name, such as a survey's "Other", must not give the same items.
    shown = [unique[place] if name in written[:place] else name for place, name in enumerate(written)]
    return Header(unique, width, taken, replace(declared, names=dict(zip(unique, shown, strict=True))))
