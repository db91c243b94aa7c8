"""Writes a user's file whole or not at all, and never over the run's own input."""

import glob
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from basketsql.errors import EngineError, InputError


def _files_named(given: Any) -> Iterator[Path]:
    """The files that a path, a glob, or the quoted names in a SELECT stand for."""
    for text in given if isinstance(given, tuple | list) else [given]:
        if isinstance(text, str | os.PathLike):
            for name in (os.fspath(text), *re.findall(r"""['"]([^'"]+)['"]""", str(text))):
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
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{option} {name} must be a file in a folder that exists")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"{option} {name} cannot be written: permission denied")


@contextmanager
def replacing(name: str | os.PathLike[str]) -> Iterator[Path]:
    """A path to write to, which takes the file's place once it is complete."""
    path = Path(name).expanduser()
    try:
        if path.exists() and not path.is_file():  # A pipe or a device, such as /dev/stdout.
            yield path
            return
        path = path.resolve()
        with tempfile.TemporaryDirectory(prefix=".basketsql-", dir=path.parent) as folder:
            draft = Path(folder) / "draft"
            yield draft
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        raise EngineError(f"{name} could not be written: {error.strerror}") from None
