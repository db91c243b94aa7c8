"""The recommender's tables. Each is made by the step of its name in sql/recommend/, from those before it."""

from typing import Any

from basketsql.runs.workspace import Table, Workspace
from basketsql.sqlgen.fragments import Sql


class Model:
    def __init__(self, workspace: Workspace, **facts: Any) -> None:
        self.workspace = workspace
        self.known = facts

    def make(self, step: str, /, **parameters: Any) -> Table:
        return self.workspace.table(f"recommend/{step}", **{**self.known, **parameters})

    def add(self, step: str, /, **parameters: Any) -> Table:
        table = self.known[step] = self.make(step, **parameters)
        return table

    def inline(self, step: str, /, **parameters: Any) -> Sql:
        return self.workspace.subquery(f"recommend/{step}", **{**self.known, **parameters})

    def rows(self, step: str, /, **parameters: Any) -> list[dict[str, Any]]:
        return self.workspace.rows(f"recommend/{step}", **{**self.known, **parameters})
