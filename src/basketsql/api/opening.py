"""Opens what `show`, `suggest` and `report` are given: a published name, or a live result."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from basketsql.errors import InputError
from basketsql.options.common import EngineOptions
from basketsql.results.reader import Reader
from basketsql.results.result import Result
from basketsql.storage.published import opened


@contextmanager
def reading(
    name: str | Result, db: Any, settings: EngineOptions | None = None, *, keep_open: bool = False
) -> Iterator[Reader]:
    """With `keep_open`, a connection that this opens stays for a relation that was made on it."""
    if isinstance(name, str):
        with opened(name, db, settings, keep_open=keep_open) as published:
            yield published
        return
    if not isinstance(name, Result):
        raise InputError(f"name must be a published name or a result, not {type(name).__name__}")
    if db is not None:
        raise InputError("db cannot be used with a result, which has its own connection")
    if settings:
        settings.refuse(tuple(EngineOptions.declarations()), "with a result, which has its own connection")
    with name.reading() as live:
        yield live
