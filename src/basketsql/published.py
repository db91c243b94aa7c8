"""Opens a result that was published earlier."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any

from basketsql import columns
from basketsql.engines import connect
from basketsql.engines.base import Column
from basketsql.errors import InputError, nearest
from basketsql.listing import Listing
from basketsql.options.common import EngineOptions
from basketsql.publishing import holds
from basketsql.run import working_on
from basketsql.sqlgen.expressions import name_parts
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import Workspace

_RUNS_SEARCHED = 1000


@dataclass(frozen=True)
class PastRun:
    finished_at: str
    options: dict[str, Any]
    summary: dict[str, Any]


class Published:
    def __init__(self, workspace: Workspace, name: str, only_on_duckdb: str = "") -> None:
        if only_on_duckdb:
            workspace.duckdb(only_on_duckdb)
        self.workspace = workspace
        self.name = name
        *container, stem = name_parts(name)
        stored = workspace.engine.stored(container)
        prefix = f"{stem.lower()}_"
        # Reversed, so that the nearest of one name wins.
        named = {
            each.name.lower().removeprefix(prefix): each
            for each in reversed(stored)
            if each.name.lower().startswith(prefix)
        }
        self._tables = {
            suffix: each.sql
            for suffix, each in named.items()
            if suffix in columns.ORDERS and holds(each, suffix)
        }
        if "runs" not in self._tables:
            if named.keys() & columns.ORDERS.keys():
                raise InputError(
                    f"{name} was not published by basketsql; publish with mine and into, under another name"
                )
            others = [each.name.removesuffix("_runs") for each in stored if each.name.endswith("_runs")]
            raise InputError(
                f"nothing is published as {name}; publish it with mine and into{nearest(stem, others)}"
            )

    def table(self, suffix: str) -> Sql:
        if suffix not in self._tables:
            raise InputError(f"{self.name} has no table {suffix!r}; it has {', '.join(sorted(self._tables))}")
        return self._tables[suffix]

    def latest_run(self, command: str | None = None) -> PastRun:
        limit = _RUNS_SEARCHED if command else 1
        for row in self.workspace.rows("published/latest_run", runs=self.table("runs"), limit=limit):
            run = PastRun(row["finished_at"], json.loads(row["options"]), json.loads(row["summary"]))
            if command in (None, run.options["command"]):
                return run
        raise InputError(f"{self.name}_runs records no run of {command or 'basketsql'}; publish it again")

    def segment_names(self, suffix: str) -> list[str]:
        names = [column.name for column in self.workspace.columns(self.table(suffix))]
        return names[: names.index(columns.ORDERS[suffix].first)]

    def listing(self, suffix: str, rows: Sql | None = None) -> Listing:
        return Listing.of(self.workspace, suffix, rows or self.table(suffix), self.segment_names(suffix))

    @property
    def item_column(self) -> Column:
        return next(column for column in self.workspace.columns(self.table("items")) if column.name == "item")

    def matching(self, texts: Sql) -> Sql:
        """The items that a relation of texts names."""
        return self.workspace.subquery(
            "published/matching", given=texts, items=self.table("items"), column=self.item_column
        )


def _connected(name: str, db: Any) -> AbstractContextManager[Workspace]:
    if db is None:
        raise InputError(f"db is required: the database in which {name} is published")
    return working_on(connect(db, EngineOptions()))


@contextmanager
def opened(name: str, db: Any, only_on_duckdb: str = "") -> Iterator[Published]:
    with _connected(name, db) as workspace:
        yield Published(workspace, name, only_on_duckdb)
    workspace.drop_all()
    workspace.engine.close()


def relation_from(name: str, db: Any, make: Callable[[Published], Listing], only_on_duckdb: str = "") -> Any:
    """A relation that stays readable afterwards. It is a copy, unless it reads only the caller's tables."""
    with _connected(name, db) as workspace:
        listing = make(Published(workspace, name, only_on_duckdb))
        if workspace.has_scratch or not workspace.engine.is_borrowed:
            listing = listing.stored()
            workspace.drop_all(keep=[listing.table])
    return workspace.engine.relation(listing.select)
