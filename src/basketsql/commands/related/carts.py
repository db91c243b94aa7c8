"""Scores whole carts from the lists; see related/carts.sql."""

from basketsql.core import strategy
from basketsql.workspace import Sql, Table, Workspace, parts_of


class CartScorer:
    def __init__(self, workspace: Workspace, related: Sql, items: Sql) -> None:
        self._workspace = workspace
        self.popular = workspace.table("related/carts.popular", items=items)
        self._gains = workspace.table("related/carts.gains", related=related, popular=self.popular)

    def picks(self, carts: Table, top: int) -> Table:
        return self._workspace.gather(
            "related/carts.picks",
            (
                {"part": part}
                for part in self._workspace.slices(carts, parts_of(carts.rows, strategy.CARTS_IN_SLICE))
            ),
            carts=carts,
            gains=self._gains,
            popular=self.popular,
            top=min(top, self.popular.rows),
        )
