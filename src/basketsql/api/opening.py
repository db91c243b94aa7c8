"""Opens what `show`, `suggest` and `report` are given: a published name, or a live result."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from basketsql.errors import InputError
from basketsql.results.reader import Reader
from basketsql.results.result import Result
from basketsql.storage.published import opened


@contextmanager
def reading(
    name: str | Result, db: Any, only_on_duckdb: str = "", *, keep_open: bool = False
) -> Iterator[Reader]:
    """With `keep_open`, a connection that this opens stays for a relation that was made on it."""
    if isinstance(name, str):
        with opened(name, db, only_on_duckdb, keep_open=keep_open) as published:
            yield published
        return
    if not isinstance(name, Result):
        raise InputError(f"name must be a published name or a result, not {type(name).__name__}")
    if db is not None:
        raise InputError("db cannot be used with a result, which has its own connection")
    with name.reading() as live:
        if only_on_duckdb:
            live.workspace.duckdb(only_on_duckdb)
        yield live
