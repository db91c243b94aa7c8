"""Which files a name stands for, and in what format."""

import glob
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import Any

from basketsql.errors import InputError, LimitError

_BY_EXTENSION = {
    **dict.fromkeys(["csv", "txt", "psv"], "csv"),
    **dict.fromkeys(["parquet", "pq"], "parquet"),
    **dict.fromkeys(["jsonl", "ndjson", "json"], "json"),
    **dict.fromkeys(["xlsx", "xlsm", "xls", "ods"], "workbook"),
    **dict.fromkeys(["dat", "spmf"], "dat"),
    **{name: name for name in ("tsv", "tab", "basket", "arff", "zip")},
}
_MOST_UNZIPPED = 4 * 10**9
# What archivers and publishers pack beside the data.
_NOT_DATA = re.compile(r"(?i)(^|/)(__MACOSX/|\.[^./]|readme|licen[cs]e)")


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


def matching(name: str) -> list[Path]:
    """A file of exactly this name, or else the files that it matches as a glob."""
    path = Path(name).expanduser()
    matches = [path] if path.is_file() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    paths = sorted(each.absolute() for each in matches if each.is_file())
    if not paths:
        raise InputError(f"there is no file {name}")
    return paths


def one_format(name: str, paths: list[Path]) -> str:
    found = {format_of(each) for each in paths}
    if len(found) > 1:
        raise InputError(f"{name} matches files of different formats")
    if (only := found.pop()) is None:
        raise InputError(f"cannot tell the format of {name}; known: .{', .'.join(_BY_EXTENSION)}")
    return only


def unzipped(path: Path, folder: Path) -> Path:
    """The one file in a zip that we can read, unpacked below a folder."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = [
                each
                for each in archive.infolist()
                if format_of(each.filename) not in (None, "zip") and not _NOT_DATA.search(each.filename)
            ]
            if len(members) != 1:
                held = ", ".join(each.filename for each in (members or archive.infolist())[:5]) or "nothing"
                raise InputError(
                    f"{path.name} must hold one file that basketsql reads, but holds {held}; "
                    f"unzip it, and name a file or a glob"
                )
            # zipfile never gives more than the size that a member declares.
            if members[0].file_size > _MOST_UNZIPPED:
                raise LimitError(
                    f"{path.name} unpacks to more than {_MOST_UNZIPPED // 10**9} GB; unzip it first"
                )
            # Only a name that every system allows, and that holds no folder or drive.
            name = re.sub(r'[<>:"|?*]', "_", re.split(r"[/\\]", members[0].filename)[-1])
            target = Path(tempfile.mkdtemp(dir=folder), name)
            with archive.open(members[0]) as packed, target.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    except (zipfile.BadZipFile, RuntimeError, EOFError, zlib.error, PermissionError) as error:
        raise InputError(f"{path.name} cannot be unzipped: {error}") from None
    return target
