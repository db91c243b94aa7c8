"""Keeps threads from using one connection, or one database file, at the same time."""

import os
import threading
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from basketsql.errors import InputError

_guard = threading.Lock()
_locks: "WeakValueDictionary[Hashable, threading.RLock]" = WeakValueDictionary()


def _lock_for(key: Hashable) -> threading.RLock:
    with _guard:
        return _locks.setdefault(key, threading.RLock())


@contextmanager
def turn_at(db: Any) -> Iterator[AbstractContextManager[Any]]:
    """Have a `db` to ourselves. What it gives must be entered for any later use of that connection."""
    if isinstance(db, str | os.PathLike) and db != ":memory:" and "://" not in str(db):
        # A process can attach a file only once.
        with _lock_for(Path(db).expanduser().resolve()):
            yield nullcontext()
    elif hasattr(type(db), "cursor") or hasattr(type(db), "extract_statements"):
        lock = _lock_for(id(db))
        # Waiting would not help: the other thread goes on to read its result through this connection.
        if not lock.acquire(blocking=False):
            raise InputError(
                "another thread is using this connection; give each thread its own, "
                "such as con.cursor() on DuckDB"
            )
        try:
            yield lock
        finally:
            lock.release()
    else:
        yield nullcontext()
