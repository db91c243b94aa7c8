"""Which files a name stands for, and in what format."""

import glob
import os
import re
from pathlib import Path
from typing import Any

from basketsql.errors import InputError

_BY_EXTENSION = {
    **dict.fromkeys(["csv", "txt", "psv", "basket"], "csv"),
    **dict.fromkeys(["tsv", "tab"], "tsv"),
    **dict.fromkeys(["parquet", "pq"], "parquet"),
    **dict.fromkeys(["jsonl", "ndjson", "json"], "json"),
    **dict.fromkeys(["xlsx", "xlsm", "xls", "ods"], "workbook"),
    "dat": "dat",
}


def format_of(name: str | os.PathLike[str]) -> str | None:
    return _BY_EXTENSION.get(Path(os.fspath(name).lower().removesuffix(".gz")).suffix[1:])


def is_file(source: Any) -> bool:
    """Whether a source that is no table is meant as a file."""
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    # Path.is_file raises for a long SELECT; os.path.isfile does not.
    exists = os.path.isfile(source)  # noqa: PTH113
    if exists or re.match(r"\s*(\(|(select|with|from)\s)", source, re.IGNORECASE):
        return exists
    return format_of(source) is not None or ("*" in source and "\n" not in source)


def has_lines(source: Any) -> bool:
    """Whether `lines` is this source's default layout."""
    return is_file(source) and format_of(source) == "dat"


def matching(name: str) -> tuple[list[Path], str]:
    """A file of exactly this name, or else the files that it matches as a glob; and their format."""
    path = Path(name).expanduser()
    matches = [path] if path.is_file() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    paths = sorted(each.absolute() for each in matches if each.is_file())
    if not paths:
        raise InputError(f"there is no file {name}")
    found = {format_of(each) for each in paths}
    if len(found) > 1:
        raise InputError(f"{name} matches files of different formats")
    if (only := found.pop()) is None:
        raise InputError(f"cannot tell the format of {name}; known: .{', .'.join(_BY_EXTENSION)}")
    return paths, only
