"""Mines affinities, and scores each cluster's list for its customers."""

import math
from typing import Any

from basketsql.commands.recommend.clustering import Clusters
from basketsql.commands.recommend.loading import Shoppers
from basketsql.commands.recommend.tables import CLUSTERS, CUSTOMERS, RECOMMENDATIONS
from basketsql.core import PairCounter, strategy, take_overview, with_codes
from basketsql.declarations import MiningOptions, ResultTable
from basketsql.sources import plain_layout
from basketsql.workspace import Sql, Table, Workspace, log

_LIST_LENGTH = 400
# The most bought features of each kind that may speak for a product.
_KNOWN = {"products": 3000, "parents": 300}
_CUSTOMERS_IN_BATCH = 500
_AFFINITIES_IN_BATCH = 1_000_000
# docs/methods/recommend.md says how these were chosen.
_WEIGHTS = {
    "overall": "1.2",
    "cluster": "0.1",
    "products": "6",
    "parents": "0.5",
    "siblings": "0.5",
    "spending": "0.15",
}


def _in_batch(workspace: Workspace, rows: int) -> int:
    """An engine that spreads and spills its own work gains nothing by small batches."""
    return rows if workspace.engine.working_memory else 1000 * rows


def _count_pairs(workspace: Workspace, holdings: Table, codes: Table) -> Table | None:
    histories = workspace.subquery("recommend/shoppers.histories", holdings=holdings)
    layout = plain_layout(workspace, histories, histories, 1, (), workspace.columns(histories)[1])
    overview = take_overview(workspace, layout, MiningOptions(allow_empty=True), exact=False)
    counter, pairs = PairCounter(with_codes(workspace, layout, overview, codes)), None
    for span in counter.ranges(math.inf):
        pairs = counter.count(span, pairs)
    return pairs


class Matcher:
    def __init__(self, workspace: Workspace, shoppers: Shoppers, clusters: Clusters, top: int) -> None:
        weights = {name: Sql(weight) for name, weight in _WEIGHTS.items()}
        known = {
            **vars(shoppers),
            **vars(clusters),
            "total": shoppers.people.rows,
            "levels": len(shoppers.parents),
            "top": min(top, 2**31 - 1),
            "most": max(_LIST_LENGTH, min(top, shoppers.products.rows)),
            "weights": weights,
            "width": workspace.dialect.widest_row,
        }
        steps = workspace.knowing(**known)
        steps = steps.knowing(ranked=steps.table("recommend/ranked"))
        steps = steps.knowing(lists=steps.table("recommend/lists"))
        codes = steps.table("recommend/codes", **_KNOWN)

        before = workspace.tables()
        pairs = _count_pairs(workspace, clusters.holdings, codes) or steps.subquery(
            "recommend/probes.no_pairs"
        )
        listed = steps.row("recommend/probes.listed")["products"]
        size = _in_batch(workspace, _AFFINITIES_IN_BATCH) // (codes.rows + 1) + 1
        ranges = (
            {"first": first + 1, "last": min(first + size, listed)} for first in range(0, listed or 1, size)
        )
        strengths = steps.gather("recommend/affinities.strengths", ranges, pairs=pairs, codes=codes)
        workspace.drop_all(keep=[*before, strengths])
        affinities = steps.table("recommend/affinities.centred", strengths=strengths)
        workspace.drop(strengths)
        log.info("mined %s affinities", f"{affinities.rows:,}")
        self._workspace = steps.knowing(
            affinities=affinities, weighted=steps.table("recommend/weighted", codes=codes)
        )

    def pick(self) -> Table:
        workspace = self._workspace
        siblings = workspace.table("recommend/siblings")
        batches = workspace.rows("recommend/probes.batches", size=_in_batch(workspace, _CUSTOMERS_IN_BATCH))
        with workspace.engine.grouping_in_arrays(strategy.small_array_bits(workspace.engine.array_cells)):
            picks = workspace.gather(
                "recommend/picks", batches or [{"cluster": 0, "first": 1, "last": 0}], siblings=siblings
            )
        # For customers who have bought nearly all of their cluster's list.
        popular = workspace.table("recommend/popular", picks=picks)
        return workspace.extend(picks, "lib/relations.select", relation=popular)

    def tables(self, picks: Table) -> dict[ResultTable, Table]:
        return {
            RECOMMENDATIONS: self._workspace.table("recommend/recommendations", picks=picks),
            CUSTOMERS: self._workspace.table("recommend/shoppers.customers"),
            CLUSTERS: self._workspace.table("recommend/clusters"),
        }

    def score(self, picks: Table) -> dict[str, Any]:
        none = self._workspace.subquery("lib/relations.select", relation=picks, limit=0)
        popular = self._workspace.table("recommend/popular", picks=none)
        return self._workspace.row("recommend/probes.precision", picks=picks, popular=popular)
