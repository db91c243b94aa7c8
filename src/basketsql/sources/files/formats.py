"""Which files a name stands for, and in what format."""

import glob
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from basketsql.errors import InputError, LimitError
from basketsql.sources.files import elsewhere
from basketsql.workspace import DENIED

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


def is_url(source: Any) -> bool:
    return isinstance(source, str) and bool(re.match(r"\s*[\w+]+://", source))


def is_file(source: Any) -> bool:
    """Whether a source that is no table is meant as a file. A folder's bare name is more likely a table's."""
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    # Path.is_file raises for a long SELECT; os.path.isfile does not.
    exists = os.path.isfile(source) or (is_folder(source) and not re.fullmatch(r"\w[\w.]*", source))  # noqa: PTH113
    if exists or re.match(r"\s*(\(|(select|with|from)\s)", source, re.IGNORECASE):
        return exists
    return format_of(source) is not None or ("*" in source and "\n" not in source) or is_url(source)


def is_folder(source: Any) -> bool:
    return isinstance(source, str) and os.path.isdir(os.path.expanduser(source))  # noqa: PTH111, PTH112


def _is_hidden(part: str) -> bool:
    """Spark's unfinished work and markers, or Excel's lock. A partition's key may start with _ too."""
    return part.startswith((".", "~$")) or (part.startswith("_") and "=" not in part)


def matching(name: str) -> list[Path]:
    """The file of this name, the files below the folder of this name, or else a glob's matches."""
    path = Path(name).expanduser()
    if path.is_file():
        return [path.absolute()]
    if path.is_dir():
        pattern, written = Path(glob.escape(str(path)), "**"), len(path.parts)
    else:
        pattern, written = (
            path,
            next((n for n, part in enumerate(path.parts) if glob.escape(part) != part), 0),
        )
    asked_for = list(filter(_is_hidden, pattern.parts[written:]))
    matches = set(filter(Path.is_file, map(Path, glob.glob(str(pattern), recursive=True))))  # noqa: PTH207
    paths = [
        each.absolute()
        for each in matches
        if all(
            any(fnmatch(part, asked) for asked in asked_for)
            for part in filter(_is_hidden, each.parts[written:])
        )
    ]
    if not paths:
        why = ", except under names that start with _ or ., which are skipped" if matches else ""
        raise InputError(f"there is no file {'in ' * path.is_dir()}{name}{why}")
    return sorted(paths)


def _format_on_disk(path: Path) -> str | None:
    """Hive and Athena give Parquet files no extension."""
    if known := format_of(path):
        return known
    try:
        with path.open("rb") as file:
            return "parquet" if file.read(4) == b"PAR1" else None
    except PermissionError:
        raise InputError(f"{path.name} cannot be read: {DENIED}") from None


def of_one_format(name: str, paths: list[Path]) -> tuple[list[Path], str]:
    """Empty files of no known format are markers, and are left out."""
    found = {path: _format_on_disk(path) for path in paths if format_of(path) or path.stat().st_size}
    elsewhere.refuse_tables(name, [path for path, format in found.items() if format == "parquet"])
    examples = {format: path.name for path, format in reversed(found.items())}
    if len(examples) > 1:
        two = " and ".join(sorted(examples.values())[:2])
        ending = next(path.suffix for path in found if found[path])
        raise InputError(
            f"{name} has files of different formats, such as {two}; use a glob, such as **/*{ending}"
        )
    if (only := next(iter(examples), None)) is None:
        raise InputError(f"cannot tell the format of {name}; known: .{', .'.join(_BY_EXTENSION)}")
    return list(found), only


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
