"""Groups customers by how they spend: k-means, with the same result on every run."""

from basketsql.recommender.model import Model
from basketsql.runs.workspace import Table, log

_MOST_FEATURES = 2000
_MOST_ROUNDS = 20
# Rounds stop once fewer than this share of customers move.
_SETTLED = 0.01


def _nearest(model: Model, members: Table) -> Table:
    centres = model.make("centres", members=members)
    nearest = model.make("members", centres=centres)
    model.workspace.drop(centres)
    return nearest


def cluster(model: Model, clusters: int | None) -> None:
    workspace, total = model.workspace, model.known["total"]
    model.add("vectors", most=_MOST_FEATURES)
    seeds = members = None
    for number in range(1, (clusters or max(1, min(9, total // 50))) + 1):
        seeds = workspace.extend(
            seeds, "recommend/seed", vectors=model.known["vectors"], members=members, cluster=number
        )
        workspace.drop(members)
        members = _nearest(model, seeds)
    assert members is not None
    for _ in range(_MOST_ROUNDS):
        before, members = members, _nearest(model, members)
        moved = model.rows("moved", members=members, before=before)[0]["customers"]
        workspace.drop(before)
        if moved <= total * _SETTLED:
            break
    model.known["members"] = model.make("numbered", members=members)
    workspace.drop(seeds, members)
    log.info("clustered %s customers", f"{total:,}")
