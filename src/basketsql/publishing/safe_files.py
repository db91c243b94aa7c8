"""Writes a user's file whole or not at all, and only over one that we could have written."""

import glob
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from basketsql.errors import EngineError, InputError
from basketsql.sources.files import formats
from basketsql.workspace import DENIED, private_name


def _files_named(given: Any) -> Iterator[Path]:
    """The files that a path or a glob stands for."""
    for name in given if isinstance(given, tuple | list) else [given]:
        if isinstance(name, str | os.PathLike):
            pattern = os.path.expanduser(name)  # noqa: PTH111
            yield from map(Path, [pattern, *glob.glob(pattern, recursive=True)])  # noqa: PTH207


def check_target(option: str, name: str, inputs: Mapping[str, Any]) -> None:
    """Refuse, before any work, a file that cannot or must not be written."""
    path = Path(name).expanduser().resolve()
    for role, given in inputs.items():
        for other in _files_named(given):
            is_stored = os.path.exists(other) and path.exists()  # noqa: PTH110
            if other.samefile(path) if is_stored else os.path.realpath(other) == str(path):
                raise InputError(f"{option} {name} would overwrite the {role}")
    source = inputs.get("source")
    # With a database, a bare name is more likely a table's than a folder's.
    is_folder = formats.is_folder(source) and (formats.is_file(source) or not inputs.get("database"))
    if is_folder and Path(str(source)).expanduser().resolve() in path.parents:
        raise InputError(f"{option} {name} is in the source's folder, so the next run would read it")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{option} {name} must be a file in a folder that exists")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"{option} {name} cannot be written: permission denied")


@contextmanager
def _writing(name: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = DENIED if isinstance(error, PermissionError) else error.strerror
        raise EngineError(f"{name} could not be written: {cause}") from None


def check_replaceable(option: str, name: str | os.PathLike[str], is_ours: Callable[[Path], bool]) -> None:
    """No reading of a user's SQL can tell which files it opens, so a file is judged by what it holds."""
    path = Path(name).expanduser()
    if not path.is_file():
        return
    with _writing(name):
        # Windows replaces no file that a spreadsheet has open, and this shows it before any work.
        path.open("r+b").close()
        is_foreign = path.stat().st_size and not is_ours(path)
    if is_foreign:
        raise InputError(
            f"{option} {name} exists, and holds something that this command did not write; "
            f"delete it, or choose another name"
        )


@contextmanager
def replacing(option: str, name: str | os.PathLike[str], is_ours: Callable[[Path], bool]) -> Iterator[Path]:
    """A path to write to, which takes the file's place once it is complete."""
    path = Path(name).expanduser()
    with _writing(name):
        if path.exists() and not path.is_file():  # A pipe or a device, such as /dev/stdout.
            yield path
            return
        path = path.resolve()
        # Not in a temporary folder, whose owner-only rights the file would keep on Windows.
        draft = private_name(path.parent, ".basketsql-draft")
        try:
            draft.touch()
            if path.exists():
                shutil.copymode(path, draft)
            yield draft
            check_replaceable(option, path, is_ours)
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()
