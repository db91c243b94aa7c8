"""Reads a result that was published earlier."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from basketsql.declarations import RUNS, Command, ResultTable
from basketsql.errors import InputError, nearest
from basketsql.publishing.ownership import Namesakes
from basketsql.results import PastRun, Reader
from basketsql.workspace import Sql, Workspace, name_parts


class Published(Reader):
    def __init__(self, workspace: Workspace, db: Any, name: str, commands: Sequence[Command]) -> None:
        *container, stem = name_parts(name)
        stored = workspace.engine.stored(container)
        self._namesakes = Namesakes(
            workspace, stored, stem, (kind for each in commands for kind in each.publishes)
        )
        super().__init__(
            workspace, name, db, commands, list(filter(self._namesakes.is_ours, self._namesakes.tables))
        )
        if self.has(RUNS):
            return
        if self._namesakes.tables:
            raise InputError(f"{name} was not published by basketsql; publish with into, under another name")
        others = [each.name.removesuffix("_runs") for each in stored if each.name.endswith("_runs")]
        raise InputError(f"nothing is published as {name}; publish it with into{nearest(stem, others)}")

    def stored(self, kind: ResultTable) -> Sql:
        return self._namesakes.tables[kind].sql

    def runs(self, command: str = "") -> list[PastRun]:
        return self._namesakes.every_run(command)

    def latest_run(self, command: str = "") -> PastRun:
        for run in self._namesakes.runs(command):
            return run
        raise InputError(f"{self.name}_runs records no run of {command or 'basketsql'}; publish it again")

    def unchanging(self) -> AbstractContextManager[None]:
        return self.workspace.engine.transaction()
