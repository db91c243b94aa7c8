"""Opens what a command that reads a result is given: a published name, or a result that is open."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from basketsql.commands import every_command
from basketsql.commands.mine import tables as mine
from basketsql.commands.related import tables as related
from basketsql.declarations import EngineOptions
from basketsql.engines import connected
from basketsql.errors import InputError, nearest
from basketsql.publishing import Published
from basketsql.results import Reader
from basketsql.runs import Result
from basketsql.workspace import Sql


@contextmanager
def reading(
    name: str | Result,
    db: Any,
    settings: EngineOptions | None = None,
    *,
    keep_open: bool = False,
    write: bool = False,
) -> Iterator[Reader]:
    """With `keep_open`, a connection that this opens stays for a relation that was made on it."""
    if isinstance(name, str):
        if db is None:
            raise InputError(f"db is required: the database in which {name} is published")
        with connected(db, settings or EngineOptions(), write=write) as workspace:
            yield Published(workspace, db, name, every_command())
            workspace.drop_all()
        if not keep_open:
            workspace.close()
        return
    if not isinstance(name, Result):
        raise InputError(f"name must be a published name or a result, not {type(name).__name__}")
    if db is not None:
        raise InputError("db cannot be used with a result, which has its own connection")
    if settings:
        settings.refuse(tuple(EngineOptions.declarations()), "with a result, which has its own connection")
    with name.reading() as live:
        if write and not live.workspace.engine.is_borrowed:
            raise InputError(
                "into needs a published name, or a result that was made on a connection of yours"
            )
        yield live


def require_items(reader: Reader, feature: str) -> None:
    if not (reader.has(related.RELATED) or reader.has(mine.RULES)):
        raise InputError(f"{feature} needs a result of mine or of related, not one of {reader.command.name}")


def named_items(reader: Reader, texts: Sequence[str], what: str = "item") -> Sql:
    """The result's items that these texts name, by value or by label."""
    require_items(reader, "item")
    workspace = reader.workspace
    spelled = workspace.engine.spelled(texts, reader.item_column)
    matched = reader.matching(workspace.subquery("screens/texts", texts=spelled))
    for row in workspace.rows("show/items.unmatched", matched=matched):
        labels = (each["label"] for each in workspace.rows("show/items.labels", items=reader.items))
        raise InputError(
            f"item: no {what} of {reader.name} matches {row['text']!r}{nearest(row['text'], labels)}"
        )
    return matched
