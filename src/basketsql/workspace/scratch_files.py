"""Names for a run's spilled, copied and half-written files."""

import os
import socket
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path
from shutil import rmtree

from basketsql.errors import InputError

# On Windows, Python raises the same error for both.
DENIED = "permission denied, or another program has it open"


def chosen_directory(name: str | None) -> Path | None:
    if name is None:
        return None
    path = Path(name).expanduser().absolute()
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"temp_directory {name} cannot be used: {error.strerror}") from None
    return path


def _is_running(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True


def private_name(parent: Path | None, start: str = "basketsql-scratch") -> Path:
    """A new name: two processes that spill into one directory destroy each other's files."""
    parent = parent or Path(tempfile.gettempdir())
    prefix = f"{start}-{socket.gethostname()}-"
    # Only kill -9 leaves one behind. Elsewhere than on POSIX, os.kill would end the process it asks about.
    for left in parent.glob(f"{prefix}*-*") if os.name == "posix" else ():
        process_id = left.name.removeprefix(prefix).partition("-")[0]
        if process_id.isdigit() and not _is_running(int(process_id)):
            rmtree(left, ignore_errors=True)
            with suppress(OSError):
                left.unlink()
    return parent / f"{prefix}{os.getpid()}-{uuid.uuid4().hex[:8]}"
