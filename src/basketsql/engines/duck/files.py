"""DuckDB on a connection of our own.

The file is attached to an in-memory instance and detached when the run ends. So its lock lasts only as
long as the run, while the result's temporary tables live on.
"""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from basketsql.declarations import EngineOptions
from basketsql.engines.duck.engine import DuckDB
from basketsql.engines.duck.errors import translated
from basketsql.errors import InputError
from basketsql.workspace import Sql, chosen_directory, private_name

# Files that DuckDB 2.0 creates do not open in 1.5 unless they ask for this.
_STORAGE_VERSION = "v1.4.0"
_HOME = "basketsql_scratch"
# A server's address, however miswritten, may hold a password: it is never quoted, nor made a file's name.
_ADDRESS = re.compile(r"^(host|dbname|service)=|\bpassword=|:[^/\\]*@")
# DuckDB takes md:shop or sqlite:shop.db for a service or an extension's, and :memory:shop for no file at all.
# One letter is a drive on Windows.
_NOT_A_FILE = re.compile(r"[A-Za-z_]{2,}:|:memory:")


class OwnedDuckDB(DuckDB):
    is_borrowed = False

    def __init__(self, beside: Path | None, settings: EngineOptions) -> None:
        parent = beside if beside and os.access(beside, os.W_OK) else None
        spill = private_name(chosen_directory(settings.temp_directory) or parent)
        connection = duckdb.connect(config={"temp_directory": str(spill)})
        connection.execute("SET enable_progress_bar = false")
        super().__init__(connection, replace(settings, temp_directory=None))
        self.temp_directory = chosen_directory(settings.temp_directory)
        self._attached: str | None = None
        self._created: Path | None = None

    def attach(self, path: Path, *, write: bool) -> None:
        is_new = not path.exists()
        mode = (
            "READ_ONLY" if not write else f"STORAGE_VERSION '{_STORAGE_VERSION}'" if is_new else "READ_WRITE"
        )
        # The file takes the name that it has when opened directly, which its views may rely on.
        self._rows(f"ATTACH ':memory:' AS {_HOME}; USE {_HOME}")
        # On DuckDB 1.5, a cursor whose own database has gone can run nothing.
        self._aside.execute(f"USE {_HOME}; DETACH memory")
        self._rows(f"ATTACH {self.dialect.literal(str(path))} (TYPE duckdb, {mode})")
        name = self._rows("SELECT database_name FROM duckdb_databases() WHERE path IS NOT NULL")[0][0]
        self._attached = self.dialect.identifier(name)
        self._created = path if is_new else None
        self._rows(f"USE {self._attached}.main")

    def last_snapshot(self, select: Sql) -> Any:
        # It goes with the connection, and unlike rows in memory it can spill.
        self.create_scratch(Sql("basketsql_rows"), select)
        return self.relation(Sql("FROM temp.main.basketsql_rows"))

    def release(self, *, failed: bool) -> None:
        if self._attached:
            with suppress(duckdb.Error):
                self._connection.execute(f"USE {_HOME}; DETACH {self._attached}")
            self._attached = None
        if failed and self._created:
            self._created.unlink(missing_ok=True)
            Path(f"{self._created}.wal").unlink(missing_ok=True)

    def close(self) -> None:
        super().close()
        self._connection.close()


class _SharedDuckDB(DuckDB):
    """A file that this process has open already, so its instance and settings are the caller's."""

    def close(self) -> None:
        super().close()
        self._connection.close()


def _join_open_instance(path: Path, settings: EngineOptions) -> DuckDB:
    try:
        return _SharedDuckDB(duckdb.connect(path), settings)
    except duckdb.ConnectionException:
        raise InputError(
            f"this process has {path} open read-only or with its own settings; pass that connection as db"
        ) from None
    except duckdb.Error as error:
        raise translated(error) from None


def open_file(name: str | os.PathLike[str], settings: EngineOptions, *, write: bool, create: bool) -> DuckDB:
    path = Path(name).expanduser().absolute()
    if not path.exists() and _ADDRESS.search(os.fspath(name)):
        raise InputError("db is not a file; write a server's address as postgresql://user@host/database")
    if prefix := _NOT_A_FILE.match(os.fspath(name)):
        raise InputError(
            f"db: to DuckDB, a name that starts with {prefix[0]} is not a file; open the connection "
            f"in Python and pass it as db, or if you mean a file, give its full path"
        )
    if not path.is_file() and not (create and path.parent.is_dir() and not path.exists()):
        raise InputError(f"db: there is no database file {name}")
    engine = OwnedDuckDB(path.parent, settings)
    try:
        engine.attach(path, write=write)
    except BaseException as error:
        engine.close()
        if "Unique file handle conflict" not in str(error):
            raise
        return _join_open_instance(path, settings)
    return engine
