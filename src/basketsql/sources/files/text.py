"""Hands a text file to the engine as a plain UTF-8 copy.

The copy is the run's snapshot, has one kind of line end, and has a path that DuckDB cannot take for a
glob or a partition.
"""

import csv
import gzip
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from basketsql.declarations import FileOptions
from basketsql.errors import EngineError, InputError
from basketsql.workspace import DENIED

DELIMITERS = (",", ";", "\t", "|")
HEAD_ROWS = 200


@dataclass(frozen=True)
class TextCopy:
    path: Path
    # The first lines. Skipped ones are blank, here and in the copy, so line numbers stay true.
    head: list[str]
    # From the option, or from Excel's sep= line.
    delimiter: str | None

    def blocks(self) -> Iterator[str]:
        """The whole text, many lines at a time."""
        start, size = 0, self.path.stat().st_size
        while start < size:
            # Closed between blocks: a caller may stop early, and Windows deletes no file that is open.
            with self.path.open("rb") as text:
                text.seek(start)
                block = text.read(2**22) + text.readline()
            start += len(block)
            yield block.decode()

    def records(self, delimiter: str) -> list[list[str]]:
        try:
            return list(csv.reader(self.head, delimiter=delimiter, skipinitialspace=delimiter != " "))
        except csv.Error:  # A cell too long for this reader; DuckDB's is the one that counts.
            return [line.split(delimiter) for line in self.head]


def _copy(original: IO[str], copy: IO[str], path: Path, options: FileOptions) -> TextCopy:
    skip = options.skip or 0
    head = list(islice(original, skip + HEAD_ROWS)) or [""]
    head[0] = head[0].removeprefix("\ufeff")
    if any("\0" in line for line in head):
        raise UnicodeError
    declared = re.fullmatch(r'"?sep=(.)"?\W*', head[0], re.IGNORECASE)
    blanked = max(skip, bool(declared))
    head[:blanked] = ["\n"] * len(head[:blanked])
    copy.writelines(head)
    return TextCopy(path, head, options.delimiter or (declared[1] if declared else None))


@contextmanager
def plain_copy(
    path: Path, options: FileOptions, folder: Path, *, only_head: bool = False
) -> Iterator[TextCopy]:
    encoding = options.encoding or "UTF-8"
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as private:
        target = Path(private) / "text"
        try:
            with (
                opener(path, "rt", encoding=encoding) as original,
                target.open("w", encoding="utf-8", newline="\n") as copy,
            ):
                made = _copy(original, copy, target, options)
                if not only_head:
                    shutil.copyfileobj(original, copy)
        except UnicodeError:
            raise InputError(
                f"it is not {encoding} text; give the option encoding, such as cp1252 or utf-16"
            ) from None
        except LookupError:
            raise InputError(f"encoding {encoding!r} is not known") from None
        except PermissionError:
            raise InputError(f"it cannot be read: {DENIED}") from None
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"it cannot be read: {error}") from None
        except OSError as error:
            raise EngineError(f"{path.name} could not be copied to {folder}: {error.strerror}") from None
        yield made
