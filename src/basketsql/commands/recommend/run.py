"""Groups the customers, and picks each one's list."""

from typing import Any

from basketsql.commands.recommend import RecommendOptions
from basketsql.commands.recommend.clustering import cluster
from basketsql.commands.recommend.loading import load
from basketsql.commands.recommend.matching import Matcher
from basketsql.commands.recommend.tables import CLUSTERS, CUSTOMERS, RECOMMENDATIONS
from basketsql.core import strategy
from basketsql.runs import Result, Run


def work(run: Run[RecommendOptions]) -> Result:
    workspace, shoppers = run.workspace, load(run)
    people = shoppers.people
    with workspace.engine.tuned():
        with workspace.engine.grouping_in_arrays(strategy.small_array_bits(workspace.engine.array_cells)):
            clusters = cluster(workspace, shoppers, run.options.clusters)
        matcher = Matcher(workspace, shoppers, clusters, run.options.top)
        picks = matcher.pick()
        tables = {
            RECOMMENDATIONS: matcher.with_reasons(picks),
            CUSTOMERS: workspace.table(
                "recommend/shoppers.customers", people=people, members=clusters.members
            ),
            CLUSTERS: workspace.table(
                "recommend/clusters", features=shoppers.features, total=people.rows, **vars(clusters)
            ),
        }
        figures: dict[str, Any] = {
            "rows": shoppers.rows,
            **{kind.name: table.rows for kind, table in tables.items()},
        }
        if shoppers.later:
            figures["holdout"] = matcher.precision(picks)
            if not figures["holdout"]["customers"]:
                workspace.warn("holdout: no customer has rows on both sides, so there is no precision")
    if people.rows and not picks.rows:
        workspace.warn(
            "no recommendations: no item is eligible, or every customer has bought all that are; "
            "check item, eligible, item_where and exclude"
        )
    return run.finish(tables, figures)
