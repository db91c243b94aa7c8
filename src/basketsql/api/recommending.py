"""`recommend`: a personal list of never-bought products for each customer."""

from typing import Any, Unpack

from basketsql.options.customers import RecommendOptions
from basketsql.options.keywords import RecommendKeywords
from basketsql.recommender.clustering import cluster
from basketsql.recommender.loading import load
from basketsql.recommender.matching import Matcher
from basketsql.results.kinds import RecommendResult
from basketsql.results.listing import Listing
from basketsql.runs.run import running

_TABLES = ("recommendations", "customers", "clusters")


@RecommendOptions.documents
def recommend(source: Any, *, db: Any = None, **options: Unpack[RecommendKeywords]) -> RecommendResult:
    """Give each customer a list of products that they never bought, each with a reason.

    source: A table or view, a SELECT, a file or glob, a DuckDB relation, or a data frame.
    db: A DuckDB file's path or an open connection. Left out, it is an in-memory DuckDB.
    """
    parsed = RecommendOptions.parse(options)
    with running("recommend", source, db, parsed) as run:
        workspace = run.workspace
        workspace.duckdb("recommend")
        run.reserve(_TABLES)
        shoppers = load(workspace, source, parsed)
        people = shoppers.people
        run.check_drop(shoppers.load, customers=people.rows)
        run.expect(
            {
                "item": workspace.column(shoppers.products, "item"),
                "customer": workspace.column(people, "customer"),
            }
        )
        with workspace.engine.tuned():
            clusters = cluster(workspace, shoppers, parsed.clusters)
            matcher = Matcher(workspace, shoppers, clusters, parsed.top)
            picks = matcher.pick()
            tables = {
                "recommendations": matcher.with_reasons(picks),
                "customers": workspace.table(
                    "recommend/shoppers.customers", people=people, members=clusters.members
                ),
                "clusters": workspace.table(
                    "recommend/clusters", features=shoppers.features, total=people.rows, **vars(clusters)
                ),
            }
            listings = {name: Listing.of(workspace, name, table) for name, table in tables.items()}
            figures: dict[str, Any] = {
                "rows": shoppers.load.rows,
                **{name: table.rows for name, table in tables.items()},
            }
            if shoppers.later:
                figures["holdout"] = matcher.precision(picks, shoppers.later)
                if not figures["holdout"]["customers"]:
                    workspace.warn("holdout: no customer has rows on both sides, so there is no precision")
        if figures["customers"] and not picks.rows:
            workspace.warn(
                "no recommendations: no item is eligible, or every customer has bought all that are; "
                "check item, eligible, item_where and exclude"
            )
        return run.finish(RecommendResult, listings, figures)
