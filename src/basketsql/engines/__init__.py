"""One module for each engine. Only these import a driver."""

import os
from typing import Any

from basketsql.engines.base import Engine
from basketsql.errors import InputError
from basketsql.options.common import EngineOptions


def connect(db: Any, settings: EngineOptions, *, write: bool = False, create: bool = False) -> Engine:
    """The engine for a `db` argument."""
    from basketsql.engines.duck import DuckDB
    from basketsql.engines.duck_files import OwnedDuckDB, open_file

    if db is None or db == ":memory:":
        if write:
            raise InputError("into needs db: what is stored in memory would be lost")
        return OwnedDuckDB(None, settings)
    if isinstance(db, str | os.PathLike):
        if "://" in str(db):
            raise InputError(f"db must be a DuckDB file or connection, not a {str(db).split(':')[0]} URL")
        return open_file(db, settings, write=write, create=create)
    if hasattr(db, "extract_statements"):
        return DuckDB(db, settings)
    raise InputError(f"db must be a file's path or an open connection, not {type(db).__name__}")
