"""Groups the members, and says what sets each group apart."""

from basketsql.commands.cluster import ClusterOptions
from basketsql.commands.cluster.loading import load
from basketsql.commands.cluster.tables import CLUSTER_ITEMS, CLUSTERS, MEMBERS
from basketsql.core import USUAL_CLUSTERS, group
from basketsql.results import Listing
from basketsql.runs import Result, Run

_MOST_ITEMS = 10


def work(run: Run[ClusterOptions]) -> Result:
    workspace, options, loaded = run.workspace, run.options, load(run)
    members, method = loaded.members, options.method or ("demographic" if loaded.are_attributes else "kmeans")
    with workspace.engine.tuned():
        most = options.clusters or USUAL_CLUSTERS
        grouping = group(workspace, members, method, most, keeps_any=bool(options.clusters))
        if members.total and not grouping.differ and most > 1:
            remedy = (
                "" if options.clusters else ", so they are one cluster; to cut them up anyway, give clusters"
            )
            workspace.warn(f"groups of these {loaded.noun} hardly differ{remedy}")
        known = {"names": loaded.names, "noun": loaded.noun, "type": loaded.value_type}
        steps = workspace.knowing(**vars(members), **vars(grouping), **known)
        steps = steps.knowing(held=steps.table("cluster/results.held"))
        steps = steps.knowing(telling=steps.table("cluster/results.telling"))
        listed = steps.table("cluster/results.members", key_names=loaded.key_names)
        clusters, items = (
            steps.table("cluster/clusters"),
            steps.table("cluster/results.cluster_items", most=_MOST_ITEMS),
        )
    figures = {
        "rows": loaded.rows,
        "members": members.total,
        "grouped": loaded.noun,
        "clusters": clusters.rows,
    }
    figures |= {"method": method, "differ": grouping.differ}
    keyed = Listing.of(workspace, MEMBERS, listed, loaded.key_names)
    return run.finish({CLUSTERS: clusters, MEMBERS: keyed, CLUSTER_ITEMS: items}, figures)
