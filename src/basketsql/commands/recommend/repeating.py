"""Lists for the next visit: each customer's usual items, and what sells now."""

from typing import Any

from basketsql.commands.recommend import RecommendOptions
from basketsql.commands.recommend.loading import Shoppers
from basketsql.commands.recommend.tables import CLUSTERS, CUSTOMERS, RECOMMENDATIONS
from basketsql.declarations import ResultTable
from basketsql.workspace import Table, Workspace


class Repeater:
    def __init__(self, workspace: Workspace, shoppers: Shoppers, options: RecommendOptions) -> None:
        # What was bought before a window is not known.
        since = workspace.notes.get("dates", [None])[0] if options.window else None
        steps = workspace.knowing(**vars(shoppers), top=options.top, since=since)
        for name in ("visits", "habits", "sellers"):
            steps = steps.knowing(**{name: steps.table(f"recommend/repeats.{name}")})
        self._workspace = steps

    def pick(self) -> Table:
        return self._workspace.table("recommend/repeats.picks")

    def tables(self, picks: Table) -> dict[ResultTable, Table]:
        return {
            kind: self._workspace.knowing(picks=picks).table(f"recommend/repeats.{kind.name}")
            for kind in (RECOMMENDATIONS, CUSTOMERS, CLUSTERS)
        }

    def score(self, picks: Table) -> dict[str, Any]:
        return self._workspace.row("recommend/probes.recall", picks=picks)
