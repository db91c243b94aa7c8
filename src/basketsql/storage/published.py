"""Opens a result that was published earlier."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from basketsql.engines.base import Column
from basketsql.errors import InputError, nearest
from basketsql.options.common import EngineOptions
from basketsql.results.columns import TABLES
from basketsql.results.listing import Listing
from basketsql.runs.run import connected
from basketsql.runs.workspace import Workspace
from basketsql.sqlgen.expressions import name_parts
from basketsql.sqlgen.fragments import Sql
from basketsql.storage.ownership import Namesakes, PastRun


class Published:
    def __init__(self, workspace: Workspace, name: str, only_on_duckdb: str = "") -> None:
        if only_on_duckdb:
            workspace.duckdb(only_on_duckdb)
        self.workspace = workspace
        self.name = name
        *container, stem = name_parts(name)
        stored = workspace.engine.stored(container)
        self._namesakes = Namesakes(workspace, stored, stem)
        self._tables = {
            suffix: each.sql
            for suffix, each in self._namesakes.tables.items()
            if self._namesakes.is_ours(suffix)
        }
        if "runs" not in self._tables:
            if self._namesakes.tables:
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

    def latest_run(self, command: str = "") -> PastRun:
        run = self._namesakes.latest_run(command)
        if run is None:
            raise InputError(f"{self.name}_runs records no run of {command or 'basketsql'}; publish it again")
        return run

    @property
    def parents(self) -> Sql | None:
        """The taxonomy that the rules were mined with."""
        return self._tables.get("parents") if self.latest_run("mine").options.get("taxonomy") else None

    def segment_names(self, suffix: str) -> list[str]:
        names = [column.name for column in self.workspace.columns(self.table(suffix))]
        return names[: names.index(TABLES[suffix].first)]

    def listing(self, suffix: str, rows: Sql | None = None) -> Listing:
        return Listing.of(self.workspace, suffix, rows or self.table(suffix), self.segment_names(suffix))

    @property
    def item_column(self) -> Column:
        return self.workspace.column(self.table("items"), "item")

    def matching(self, texts: Sql, parents: Sql | None = None) -> Sql:
        """The items that a relation of texts names: frequent ones, and any that have these parents."""
        known = {"items": self.table("items"), "parents": parents, "column": self.item_column}
        return self.workspace.subquery("published/matching", given=texts, **known)


def _connected(name: str, db: Any) -> AbstractContextManager[Workspace]:
    if db is None:
        raise InputError(f"db is required: the database in which {name} is published")
    return connected(db, EngineOptions())


@contextmanager
def opened(name: str, db: Any, only_on_duckdb: str = "") -> Iterator[Published]:
    with _connected(name, db) as workspace:
        yield Published(workspace, name, only_on_duckdb)
    workspace.close()


def relation_from(name: str, db: Any, make: Callable[[Published], Listing], only_on_duckdb: str = "") -> Any:
    """A relation with the rows as they are now, which leaves nothing on the connection."""
    with _connected(name, db) as workspace:
        relation = workspace.engine.snapshot(make(Published(workspace, name, only_on_duckdb)).select)
        workspace.drop_all()
    return relation
