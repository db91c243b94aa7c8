"""Scores whole carts from the lists; see related/carts.sql."""

from basketsql.core import strategy
from basketsql.workspace import Sql, Table, Workspace, parts_of


class CartScorer:
    def __init__(self, workspace: Workspace, related: Sql, items: Sql) -> None:
        self.popular = workspace.table("related/carts.popular", items=items)
        gains = workspace.table("related/carts.gains", related=related, popular=self.popular)
        self._workspace = workspace.knowing(gains=gains, popular=self.popular)

    def picks(self, carts: Table, top: int) -> Table:
        slices = self._workspace.slices(carts, parts_of(carts.rows, strategy.CARTS_IN_SLICE))
        known = {"carts": carts, "top": min(top, self.popular.rows)}
        return self._workspace.gather("related/carts.picks", ({"part": part} for part in slices), **known)
