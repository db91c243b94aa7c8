"""Opens a result that was published earlier."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from basketsql.errors import InputError, nearest
from basketsql.options.common import EngineOptions
from basketsql.results.columns import ending_of
from basketsql.results.reader import Reader
from basketsql.runs.run import connected
from basketsql.runs.workspace import Workspace
from basketsql.sqlgen.expressions import name_parts
from basketsql.sqlgen.fragments import Sql
from basketsql.storage.ownership import Namesakes, PastRun


class Published(Reader):
    def __init__(self, workspace: Workspace, db: Any, name: str) -> None:
        self.workspace = workspace
        self.db = db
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

    def has(self, suffix: str) -> bool:
        return suffix in self._tables

    def table(self, suffix: str) -> Sql:
        if suffix not in self._tables:
            known = ", ".join(sorted(map(ending_of, self._tables)))
            raise InputError(f"{self.name} has no table {suffix!r}; it has {known}")
        return self._tables[suffix]

    def latest_run(self, command: str = "") -> PastRun:
        run = self._namesakes.latest_run(command)
        if run is None:
            raise InputError(f"{self.name}_runs records no run of {command or 'basketsql'}; publish it again")
        return run

    def runs(self, command: str) -> list[PastRun]:
        return self._namesakes.runs(command)

    def unchanging(self) -> AbstractContextManager[None]:
        return self.workspace.engine.transaction()


@contextmanager
def opened(
    name: str, db: Any, settings: EngineOptions | None = None, *, keep_open: bool = False
) -> Iterator[Published]:
    """With `keep_open`, the connection stays for a relation that was made on it."""
    if db is None:
        raise InputError(f"db is required: the database in which {name} is published")
    with connected(db, settings or EngineOptions()) as workspace:
        yield Published(workspace, db, name)
        workspace.drop_all()
    if not keep_open:
        workspace.close()
