"""Reads Weka's ARFF files, dense or sparse, as text cells with declared types."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import arff

from basketsql.errors import InputError, LimitError
from basketsql.sources.files.cells import CellReader, Cells
from basketsql.sources.files.headers import NO_DELIMITER, Header
from basketsql.sources.files.text import TextCopy, plain_copy
from basketsql.sources.needs import SPARSE, Declared, unique_names

_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+('.*?(?<!\\)'|".*?(?<!\\)"|[^\s{]+)\s*(\{.*\}|\w+)""")
_KINDS = {"numeric": "number", "real": "number", "integer": "number", "string": "category", "date": ""}
_NO = ("0", "0.0", "f", "false", "n", "no", "?")
# As attributes, a sparse file gives an item for every cell that it leaves out, too.
_MOST_CELLS = 30_000_000


@dataclass
class _Declarations:
    """The reader would round numbers and refuse dates, so it is told that all are strings."""

    copy: TextCopy
    kinds: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[str]:
        with self.copy.path.open(encoding="utf-8", newline="\n") as lines:
            for line in lines:
                yield self._as_string(line.strip().replace("\t", " "))
                if line.lstrip().lower().startswith("@data"):
                    break
            yield from lines

    def _as_string(self, line: str) -> str:
        declared = _ATTRIBUTE.match(line)
        if not declared:
            return "@relation data" if line.lower().startswith("@relation") else line
        name, type = declared.groups()
        if type.startswith("{"):
            self.kinds.append("category")
            return f"@attribute {name} {type}"
        if type.lower() not in _KINDS:
            raise InputError(f"the attribute {name} has the type {type}, which is not read")
        self.kinds.append(_KINDS[type.lower()])
        return f"@attribute {name} string"


def _sparse_rows(copy: TextCopy) -> int:
    return sum(len(re.findall(r"(?m)^\s*\{", block)) for block in copy.blocks())


def _folded(rows: Iterator[dict[int, Any]], zeros: dict[int, str], names: list[str]) -> Iterator[list[Any]]:
    """The columns that have these values where left out, and then the names of the others that say yes."""
    for row in rows:
        held = (names[n] for n, value in row.items() if n not in zeros and (value or "?").lower() not in _NO)
        yield [*(row.get(n, zero) for n, zero in zeros.items()), NO_DELIMITER.join(held)]


def _rows(copy: TextCopy, reader: CellReader) -> tuple[list[str], list[str], Iterator[list[Any]]]:
    """The columns' names, their kinds, and the rows."""
    declarations, sparse_rows = _Declarations(copy), _sparse_rows(copy)
    is_folded = bool(sparse_rows) and reader.layout == "onehot"
    content = arff.load(declarations, return_type=arff.LOD_GEN if is_folded else arff.DENSE_GEN)
    names = [name.replace("\\'", "'") for name, _ in content["attributes"]]
    if not is_folded:
        if sparse_rows * len(names) > _MOST_CELLS:
            raise LimitError(
                f"this sparse file stands for more than {_MOST_CELLS:,} cells; use layout onehot, "
                f"which reads only those that are not 0"
            )
        return names, declarations.kinds, content["data"]
    zeros = {
        n: type[0] if isinstance(type, list) else "0" for n, (_, type) in enumerate(content["attributes"])
    }
    kept = {
        n: zero
        for n, zero in zeros.items()
        if names[n].casefold() in reader.wanted or zero.lower() not in _NO
    }
    kinds = [declarations.kinds[n] for n in kept]
    return [*(names[n] for n in kept), SPARSE], [*kinds, "category"], _folded(content["data"], kept, names)


def read_arff(reader: CellReader, path: Path) -> Cells:
    workspace = reader.workspace
    target = workspace.folder() / workspace.name("cells")
    with (
        plain_copy(path, reader.options, workspace.folder()) as copy,
        target.open("w", encoding="utf-8", newline="") as text,
    ):
        try:
            written, kinds, rows = _rows(copy, reader)
            csv.writer(text, lineterminator="\n").writerows(rows)
        except (arff.ArffException, ValueError, IndexError, TypeError, csv.Error) as error:
            # The reader's own message for a row is a pattern, which a % in the row would break.
            cause = re.sub(r" (at|in) line %d| at line -1", "", getattr(error, "message", None) or str(error))
            raise InputError(f"it cannot be read as ARFF: {cause[:200]}") from None
    names = unique_names(written)
    declared = Declared(
        dict(zip(names, written, strict=True)), dict(zip(names, kinds, strict=True)), has_types=True
    )
    records = workspace.subquery("files/delimited", path=str(target), delimiter=",", width=len(names))
    return Cells(None, records, Header(names, len(names), 0, declared), ",")
