"""Mines affinities, and scores each cluster's list for its customers."""

from basketsql.mining.coding import Bans, Coded, counted_items, pack
from basketsql.mining.levels import LevelLoop
from basketsql.mining.overview import take_census
from basketsql.options.mining import MineOptions
from basketsql.recommender.model import Model
from basketsql.runs.workspace import Table, log
from basketsql.sources.layouts import plain_layout
from basketsql.sqlgen.fragments import Sql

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


def _mine_pairs(model: Model, codes: Table) -> Sql:
    workspace = model.workspace
    options = MineOptions(
        min_count=1, max_length=2, rules=False, allow_empty=True, max_itemsets=codes.rows**2 + 1
    )
    histories = model.inline("histories")
    layout = plain_layout(workspace, histories, histories, 1, (), workspace.columns(histories)[1])
    census = take_census(workspace, layout, options, exact=False)
    packed = pack(workspace, layout, census, codes, has_ids=False)
    items, shape = counted_items(workspace, codes, packed.baskets, is_merged=packed.is_merged)
    coded = Coded(layout, census, items, codes, packed.baskets, packed.is_merged, shape, Bans(), ())
    return LevelLoop(workspace, coded, options, is_quiet=True).run().itemsets


def find_affinities(model: Model) -> None:
    model.add("ranked")
    model.add("lists", most=max(_LIST_LENGTH, model.known["top"]))
    codes = model.add("codes", **_KNOWN)
    before = model.workspace.tables()
    affinities = model.add("affinities", pairs=_mine_pairs(model, codes))
    model.workspace.drop_all(keep=[*before, affinities])
    log.info("mined %s affinities", f"{affinities.rows:,}")


def pick(model: Model) -> Table:
    workspace = model.workspace
    model.known["weights"] = {name: Sql(weight) for name, weight in _WEIGHTS.items()}
    model.add("weighted")
    model.add("siblings")
    batches = model.rows("batches", size=_CUSTOMERS_IN_BATCH) or [{"cluster": 0, "first": 1, "last": 0}]
    picks = model.known["picks"] = workspace.gather("recommend/picks", batches, **model.known)
    # For customers who have bought nearly all of their cluster's list.
    return workspace.extend(picks, "select", relation=model.make("popular"))
