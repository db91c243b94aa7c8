"""Groups customers by how they spend."""

from dataclasses import dataclass

from basketsql.commands.recommend import RecommendOptions
from basketsql.commands.recommend.loading import Shoppers
from basketsql.core import USUAL_CLUSTERS, Members, group
from basketsql.workspace import Sql, Table, Workspace

_CUSTOMERS_FOR_A_CLUSTER = 50


@dataclass(frozen=True)
class Clusters:
    """sql/README.md describes each table."""

    lineage: Table
    holdings: Table
    features: Table
    vectors: Table
    members: Table
    marks: Sql


def cluster(workspace: Workspace, shoppers: Shoppers, options: RecommendOptions) -> Clusters:
    workspace, total = workspace.knowing(**vars(shoppers)), shoppers.people.rows
    lineage = workspace.table("recommend/lineage")
    holdings = workspace.table("recommend/holdings", lineage=lineage)
    features = workspace.table("clustering/vectors.features", holdings=holdings, names=lineage)
    everyone, held = (
        workspace.subquery("recommend/shoppers.as_members", table=each)
        for each in (shoppers.people, holdings)
    )
    most = options.clusters or max(1, min(USUAL_CLUSTERS, total // _CUSTOMERS_FOR_A_CLUSTER))
    members = Members(everyone, held, features, total, bool(shoppers.parents))
    grouping = group(workspace, members, options.method or "kmeans", most)
    seated = workspace.table("recommend/shoppers.seated", members=grouping.members)
    return Clusters(lineage, holdings, features, grouping.vectors, seated, grouping.marks)
