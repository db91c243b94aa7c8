"""Scores whole carts from the lists; see related/carts.sql."""

from basketsql.core import strategy
from basketsql.workspace import Sql, Table, Workspace, parts_of


class CartScorer:
    def __init__(self, workspace: Workspace, related: Sql, items: Sql, held: Sql, top: int) -> None:
        """`held` has every item that some cart holds."""
        lists = workspace.subquery("related/carts.lists", related=related, held=held)
        known = {"items": items, "lists": lists, "held": held, "top": min(top, 2**31 - 1)}
        self.popular = workspace.table("related/carts.popular", **known)
        gains = workspace.table("related/carts.gains", lists=lists, popular=self.popular)
        self._workspace = workspace.knowing(
            gains=gains, popular=self.popular, top=min(top, self.popular.rows)
        )

    def picks(self, carts: Table) -> Table:
        slices = self._workspace.slices(carts, parts_of(carts.rows, strategy.CARTS_IN_SLICE))
        return self._workspace.gather("related/carts.picks", ({"part": part} for part in slices), carts=carts)
