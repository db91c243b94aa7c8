"""Tells a newcomer what a source holds, and the likeliest way to mine it."""

import os
import re
import shlex
from collections import Counter
from itertools import pairwise
from typing import Any

from basketsql.declarations import FileOptions
from basketsql.errors import InputError
from basketsql.sources import naming
from basketsql.sources.files import headers, reading, sheets
from basketsql.sources.files.text import HEAD_ROWS, plain_copy
from basketsql.sources.source import Source
from basketsql.workspace import Workspace

Guess = dict[str, Any]
_FLAG = re.compile(r"(?i)true|false|[tfyn?]|yes|no|na|nan|\d{1,2}(\.0)?|")
_TEXT_FORMATS = ("csv", "tsv", "tab", "basket")


def _for_long(columns: dict[str, list[str]]) -> Guess | None:
    """A basket's key comes in runs, and an item varies within them."""

    def runs(name: str) -> float:
        cells = columns[name]
        return sum(a == b for a, b in pairwise(cells)) / max(len(cells), 1)

    def variety(name: str) -> int:
        return len(set(columns[name]))

    items = [name for name in columns if naming.is_item(name)] or [
        name for name in columns if naming.is_label(name)
    ]
    others = [name for name in columns if name not in items[:1] and not naming.is_item(name)]
    keys = [name for name in others if naming.is_basket(name)] or [
        name for name in others if naming.is_id(name)
    ]
    if len(columns) == 2 and not (keys and items) and runs(next(iter(columns))):
        keys, items = list(columns)[:1], list(columns)[1:]
    if items and not keys:
        keys = [name for name in others if runs(name) > 0.2 and variety(name) > 1]
    if not (keys and items):
        return None
    basket = max(keys, key=lambda name: (runs(name) > 0, variety(name)))
    item = max(items, key=lambda name: (not all(map(headers.NUMBER.fullmatch, columns[name])), variety(name)))
    labels = [name for name in others if naming.is_label(name) and runs(name) < 0.2 and name != basket]
    return {
        "basket": basket,
        "item": item,
        **(
            {"label": labels[0]}
            if labels and not naming.is_label(item) and re.search(r"\d", "".join(columns[item]))
            else {}
        ),
    }


def _for_table(names: list[str], rows: list[list[str]]) -> Guess:
    columns = {
        name: [row[place] if place < len(row) else "" for row in rows]
        for place, name in enumerate(names)
        if name
    }
    key = next(({"basket": name} for name in columns if naming.is_id(name)), {})
    for name, cells in columns.items():
        filled = list(filter(None, cells))
        if filled and all(re.fullmatch(r"(?s)[\[{].*[\]}]", cell) for cell in filled):
            return {"item": name}
        for separator in ",;|" if naming.is_item(name) or naming.is_basket(name) or len(columns) <= 2 else "":
            if sum(separator in cell for cell in filled) * 2 > len(filled):
                return {"item": name, "split": separator}
    flags = [
        name
        for name, cells in columns.items()
        if all(map(_FLAG.fullmatch, cells)) and name not in key.values()
    ]
    if len(flags) >= max(2, len(columns) * 2 / 3) and any(
        len(set(columns[name])) <= 2 or "" in columns[name] for name in flags
    ):
        return {
            "layout": "onehot",
            **key,
            "drop": [name for name in columns if name not in (*flags, *key.values())],
        }
    if (
        (numbered := naming.numbered_alike(names))
        and len(numbered) * 2 >= len(columns)
        and (naming.is_item(numbered[0]) or "" in columns[numbered[-1]])
    ):
        return {
            "layout": "columns",
            **key,
            "drop": [name for name in columns if name not in (*numbered, *key.values())],
        }
    return _for_long(columns) or {"layout": "attributes", **key}


def _for_records(records: list[list[str]], options: FileOptions) -> tuple[list[str], Guess]:
    """A file's first row, and the options that suit it."""
    lines = [
        (line, [cell.strip() for cell in cells])
        for line, cells in enumerate(records, 1)
        if "".join(cells).strip()
    ]
    if not lines:
        return [], {}
    usual = Counter(sum(map(bool, cells)) for _, cells in lines).most_common(1)[0]
    is_regular = usual[1] >= 0.8 * len(lines) - 2 and usual[0] > 1
    # A title is much shorter than the header below it.
    start = (
        next((n for n, (_, cells) in enumerate(lines[:6]) if sum(map(bool, cells)) * 2 > usual[0]), 0)
        * is_regular
    )
    (line, first), body = lines[start], [cells for _, cells in lines[start + 1 :]]
    skip = {"skip": line - 1} if start else {}
    is_wide_enough = len(first) >= max(map(len, body), default=0) and all(first[1:])
    is_named = any(naming.is_id(name) or naming.is_item(name) for name in first) and not any(
        name in cells for name in first for cells in body if name
    )
    if options.header is not False and (
        is_named or (is_wide_enough and not headers.is_like_data(first, body, "columns"))
    ):
        guess = _for_table(first, body)
        if guess.get("layout") != "attributes" or is_regular:
            return first, skip | guess
    if is_regular and len({len(cells) for _, cells in lines}) == 1:
        names = [f"column{place}" for place in range(1, len(first) + 1)]
        guess = _for_table(names, [first, *body])
        # Rows of items repeat their values across columns, and attributes do not.
        if "basket" in guess or len({cells[0] for cells in body} & {cells[-1] for cells in body}) == 0:
            return first, {"header": False} | guess
    return lines[0][1], {"layout": "lines"}


def _flags(guess: Guess) -> list[str]:
    flags = []
    for name, given in guess.items():
        for value in given if isinstance(given, list) else [given]:
            flag = name.replace("_", "-")
            flags += (
                [f"--{'' if value else 'no-'}{flag}"]
                if isinstance(value, bool)
                else [f"--{flag}", str(value)]
            )
    return flags


def _message(source: Any, shown: str, guess: Guess, options: FileOptions, *, is_file: bool) -> InputError:
    if getattr(options, "target", None):
        # A class needs one row for each basket, or a key. The command may be classify, so it is not named.
        guess = guess if "basket" in guess else {"layout": "attributes"}
        is_file = False
    if is_file:
        given = {name: getattr(options, name) for name in options.given(*FileOptions.declarations())}
        command = "try: " + shlex.join(["basketsql", "mine", os.fspath(source), *_flags(given | guess)])
    elif isinstance(source, str | os.PathLike):
        command = "try adding " + shlex.join(_flags(guess))
    else:
        command = "try " + ", ".join(f"{name}={value!r}" for name, value in guess.items() if value)
    return InputError(f"item is required, unless layout says otherwise. {shown}; {command}")


def listed(names: list[str]) -> str:
    return ", ".join(" ".join(name[:40].split()) for name in names[:12] if name) + (
        f" and {len(names) - 12} more" if len(names) > 12 else ""
    )


def for_plain_file(workspace: Workspace, source: Any, options: FileOptions) -> InputError | None:
    """Advice on a file that could be in any layout. It reads only the first rows."""
    paths, format = reading.files_of(workspace, os.fspath(source))
    with reading.blaming(paths[0].name):
        if format == "workbook":
            with sheets.sheet_records(workspace, paths[0], options) as (sheet, _):
                records = sheets.first_rows(workspace, sheet, options, HEAD_ROWS)
        elif format in _TEXT_FORMATS:
            with plain_copy(paths[0], options, workspace.folder()) as copy:
                records = copy.records(headers.table_delimiter(copy, set()))
            if headers.declares_types(records, is_tab=format == "tab"):
                return None
        else:
            return None
    first, guess = _for_records(records, options)
    if not guess:
        return None
    is_data = guess.get("layout") == "lines" or "header" in guess
    shown = f"{'Its first row is' if is_data else 'The columns are'} {listed(first)}"
    return _message(source, shown, guess, options, is_file=True)


def for_table(opened: Source, source: Any, options: FileOptions) -> InputError:
    names = [column.name for column in opened.columns]
    rows = opened.workspace.rows(
        "rows/probes.first_rows", relation=opened.relation, names=names[:200], limit=HEAD_ROWS
    )
    guess = _for_table(names[:200], [[cell or "" for cell in row.values()] for row in rows])
    return _message(source, f"The columns are {listed(names)}", guess, options, is_file=opened.is_file)
