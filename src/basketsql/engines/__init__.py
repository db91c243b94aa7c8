"""One folder for each engine. Only these import a driver."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from importlib import import_module
from typing import Any

from basketsql.declarations import EngineOptions
from basketsql.engines.turns import turn_at
from basketsql.errors import InputError
from basketsql.workspace import Engine, Workspace

_BY_SCHEME = {"postgresql": "postgres", "postgres": "postgres", "sc": "spark"}
_BY_PACKAGE = {"psycopg": "postgres", "pyspark": "spark"}


def _server(name: str) -> Any:
    try:
        return getattr(import_module(f"basketsql.engines.{name}.engine"), name.capitalize())
    except ImportError as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"this db needs an extra: install basketsql[{name}] ({cause})") from None


def connect(db: Any, settings: EngineOptions, *, write: bool = False, create: bool = False) -> Engine:
    """The engine for a `db` argument."""
    from basketsql.engines.duck.engine import DuckDB
    from basketsql.engines.duck.files import OwnedDuckDB, open_file

    engine: Engine
    packages = {each.__module__.partition(".")[0] for each in type(db).__mro__}
    if db is None or db == ":memory:":
        if write:
            raise InputError("into needs db: what is stored in memory would be lost")
        engine = OwnedDuckDB(None, settings)
    elif isinstance(db, str) and "://" in db:
        scheme = db.partition("://")[0]
        if scheme not in _BY_SCHEME:
            raise InputError(f"db must be a DuckDB file, or a postgresql:// or sc:// URL, not {scheme}://")
        engine = _server(_BY_SCHEME[scheme]).open(db, settings)
    elif isinstance(db, str | os.PathLike):
        engine = open_file(db, settings, write=write, create=create)
    elif known := packages & _BY_PACKAGE.keys():
        engine = _server(_BY_PACKAGE[known.pop()])(db, settings)
    elif hasattr(db, "extract_statements"):
        engine = DuckDB(db, settings)
    else:
        raise InputError(f"db must be a file's path, a URL or an open connection, not {type(db).__name__}")
    return engine


def local_workspace() -> AbstractContextManager[Workspace]:
    """In this process's memory, for reading and writing files and for what must not vary by engine."""
    return closing(Workspace(connect(None, EngineOptions())))


@contextmanager
def connected(
    db: Any, settings: EngineOptions, *, write: bool = False, create: bool = False
) -> Iterator[Workspace]:
    """A workspace whose tables are dropped, and whose connection is closed, if the work fails."""
    with turn_at(db) as turn:
        engine = connect(db, settings, write=write, create=create)
        workspace = Workspace(engine, turn)
        try:
            for warning in settings.warnings():
                workspace.warn(warning)
            with workspace.cleanup:
                yield workspace
        except BaseException:
            workspace.drop_all()
            engine.release(failed=True)
            engine.close()
            raise
        engine.release(failed=False)
