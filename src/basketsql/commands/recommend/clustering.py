"""Groups customers by how they spend: k-means, with the same result on every run."""

from dataclasses import dataclass

from basketsql.commands.recommend.loading import Shoppers
from basketsql.workspace import Table, Workspace, log

_MOST_FEATURES = 2000
_MOST_ROUNDS = 20
# Rounds stop once fewer than this share of customers move.
_SETTLED = 0.01


@dataclass(frozen=True)
class Clusters:
    vectors: Table
    members: Table


def cluster(workspace: Workspace, shoppers: Shoppers, clusters: int | None) -> Clusters:
    workspace, total = workspace.knowing(**vars(shoppers)), shoppers.people.rows
    vectors = workspace.table("recommend/vectors", most=_MOST_FEATURES)

    def nearest(members: Table) -> Table:
        centres = workspace.table("recommend/grouping.centres", members=members, vectors=vectors)
        moved = workspace.table("recommend/members", centres=centres, vectors=vectors)
        workspace.drop(centres)
        return moved

    seeds = members = None
    for number in range(1, (clusters or max(1, min(9, total // 50))) + 1):
        seeds = workspace.extend(seeds, "recommend/seed", vectors=vectors, members=members, cluster=number)
        workspace.drop(members)
        members = nearest(seeds)
    assert members is not None
    for _ in range(_MOST_ROUNDS):
        before, members = members, nearest(members)
        moved = workspace.row("recommend/probes.moved", members=members, before=before)["customers"]
        workspace.drop(before)
        if moved <= total * _SETTLED:
            break
    numbered = workspace.table("recommend/grouping.numbered", members=members)
    workspace.drop(seeds, members)
    log.info("clustered %s customers", f"{total:,}")
    return Clusters(vectors, numbered)
