"""Reads Weka's ARFF files, dense or sparse, as text cells with declared types."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from basketsql.errors import InputError, LimitError
from basketsql.sources.files import arff
from basketsql.sources.files.cells import CellReader, Cells
from basketsql.sources.files.headers import NO_DELIMITER, Header
from basketsql.sources.files.text import TextCopy, plain_copy
from basketsql.sources.needs import SPARSE, Declared, unique_names

_NO = ("0", "0.0", "f", "false", "n", "no", "?")
# As attributes, a sparse file gives an item for every cell that it leaves out, too.
_MOST_CELLS = 30_000_000


def _sparse_rows(copy: TextCopy) -> int:
    return sum(len(re.findall(r"(?m)^[ \t]*\{", block)) for block in copy.blocks())


def _folded(rows: arff.Reader, zeros: dict[int, str]) -> Iterator[list[str]]:
    """The columns that have these values where left out, and then the names of the others that say yes."""
    for row in rows:
        held = (n for n, value in row.items() if n not in zeros and (value or "?").lower() not in _NO)
        names = NO_DELIMITER.join(rows.attributes[n].name for n in held)
        yield [*(row.get(n, zero) for n, zero in zeros.items()), names]


def _rows(copy: TextCopy, reader: CellReader) -> tuple[list[arff.Attribute], Iterator[list[str]]]:
    """The columns, and the rows."""
    rows = arff.Reader(line for block in copy.blocks() for line in block.removesuffix("\n").split("\n"))
    columns, sparse_rows = rows.attributes, _sparse_rows(copy)
    if repeated := [name for name, times in Counter(each.name for each in columns).items() if times > 1]:
        raise InputError(f"it has two attributes called {repeated[0]!r}")
    if sparse_rows and reader.layout == "onehot":
        kept = {
            n: column.zero
            for n, column in enumerate(columns)
            if column.name.casefold() in reader.wanted or column.zero.lower() not in _NO
        }
        return [*(columns[n] for n in kept), arff.Attribute(SPARSE, "category")], _folded(rows, kept)
    if sparse_rows * len(columns) > _MOST_CELLS:
        raise LimitError(
            f"this sparse file stands for more than {_MOST_CELLS:,} cells; use layout onehot, "
            f"which reads only those that are not 0"
        )
    return columns, ([row.get(n, column.zero) for n, column in enumerate(columns)] for row in rows)


def read_arff(reader: CellReader, path: Path) -> Cells:
    workspace = reader.workspace
    target = workspace.folder() / workspace.name("cells")
    with (
        plain_copy(path, reader.options, workspace.folder()) as copy,
        target.open("w", encoding="utf-8", newline="") as text,
    ):
        columns, rows = _rows(copy, reader)
        csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(rows)
    written, kinds = [column.name for column in columns], [column.kind for column in columns]
    names = unique_names(written)
    declared = Declared(
        dict(zip(names, written, strict=True)), dict(zip(names, kinds, strict=True)), has_types=True
    )
    records = workspace.subquery("files/delimited", path=str(target), delimiter=",", width=len(names))
    return Cells(None, records, Header(names, len(names), 0, declared), ",")
