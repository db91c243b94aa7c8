"""Mines affinities, and scores each cluster's list for its customers."""

from typing import Any

from basketsql.commands.recommend.clustering import Clusters
from basketsql.commands.recommend.loading import Shoppers
from basketsql.core import LevelLoop, take_overview, with_codes
from basketsql.declarations import MiningOptions
from basketsql.sources import plain_layout
from basketsql.workspace import Sql, Table, Workspace, log

_LIST_LENGTH = 400
# The most bought features of each kind that may speak for a product.
_KNOWN = {"products": 3000, "parents": 300}
_CUSTOMERS_IN_BATCH = 400
# docs/recommend.md says how these were chosen.
_WEIGHTS = {
    "overall": "1.2",
    "cluster": "0.1",
    "products": "6",
    "parents": "0.5",
    "siblings": "0.5",
    "spending": "0.15",
}


def _mine_pairs(workspace: Workspace, holdings: Table, codes: Table) -> Sql:
    options = MiningOptions(
        min_count=1, max_length=2, rules=False, allow_empty=True, max_itemsets=codes.rows**2 + 1
    )
    histories = workspace.subquery("recommend/shoppers.histories", holdings=holdings)
    layout = plain_layout(workspace, histories, histories, 1, (), workspace.columns(histories)[1])
    overview = take_overview(workspace, layout, options, exact=False)
    coded = with_codes(workspace, layout, overview, codes)
    return LevelLoop(workspace, coded, options, is_quiet=True).run().itemsets


class Matcher:
    def __init__(self, workspace: Workspace, shoppers: Shoppers, clusters: Clusters, top: int) -> None:
        self._workspace, self._shoppers, self._clusters, self._top = workspace, shoppers, clusters, top
        self._total = total = shoppers.people.rows
        self._weights = {name: Sql(weight) for name, weight in _WEIGHTS.items()}
        owned = {"holdings": shoppers.holdings, "members": clusters.members}
        self._ranked = workspace.table(
            "recommend/ranked", features=shoppers.features, products=shoppers.products
        )
        self._lists = workspace.table(
            "recommend/lists", ranked=self._ranked, total=total, most=max(_LIST_LENGTH, top), **owned
        )
        codes = workspace.table(
            "recommend/codes", lists=self._lists, features=shoppers.features, total=total, **_KNOWN
        )
        before = workspace.tables()
        pairs = _mine_pairs(workspace, shoppers.holdings, codes)
        self._affinities = workspace.table(
            "recommend/affinities", pairs=pairs, codes=codes, lineage=shoppers.lineage
        )
        workspace.drop_all(keep=[*before, self._affinities])
        log.info("mined %s affinities", f"{self._affinities.rows:,}")
        self._weighted = workspace.table("recommend/weighted", codes=codes, weights=self._weights, **owned)

    def pick(self) -> Table:
        workspace, shoppers, members = self._workspace, self._shoppers, self._clusters.members
        siblings = workspace.table(
            "recommend/siblings", affinities=self._affinities, lineage=shoppers.lineage
        )
        batches = workspace.rows("recommend/probes.batches", members=members, size=_CUSTOMERS_IN_BATCH)
        picks = workspace.gather(
            "recommend/picks",
            batches or [{"cluster": 0, "first": 1, "last": 0}],
            lists=self._lists,
            weighted=self._weighted,
            affinities=self._affinities,
            siblings=siblings,
            members=members,
            vectors=self._clusters.vectors,
            purchases=shoppers.purchases,
            lineage=shoppers.lineage,
            levels=shoppers.levels,
            weights=self._weights,
            top=self._top,
        )
        # For customers who have bought nearly all of their cluster's list.
        return workspace.extend(picks, "lib/relations.select", relation=self._popular(picks))

    def _popular(self, picks: Sql) -> Table:
        known = {
            "people": self._shoppers.people,
            "purchases": self._shoppers.purchases,
            "ranked": self._ranked,
        }
        return self._workspace.table(
            "recommend/popular", picks=picks, total=self._total, top=self._top, **known
        )

    def with_reasons(self, picks: Table) -> Table:
        return self._workspace.table(
            "recommend/recommendations",
            picks=picks,
            affinities=self._affinities,
            ranked=self._ranked,
            weighted=self._weighted,
            features=self._shoppers.features,
            people=self._shoppers.people,
            products=self._shoppers.products,
            total=self._total,
        )

    def precision(self, picks: Table, later: Table) -> dict[str, Any]:
        popular = self._popular(self._workspace.subquery("lib/relations.select", relation=picks, limit=0))
        return self._workspace.row(
            "recommend/probes.precision", picks=picks, popular=popular, later=later, top=self._top
        )
