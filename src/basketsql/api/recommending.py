"""`recommend`: a personal list of never-bought products for each customer."""

from typing import Any

from basketsql.options.customers import RecommendOptions
from basketsql.recommender.clustering import cluster
from basketsql.recommender.loading import load
from basketsql.recommender.matching import find_affinities, pick
from basketsql.results.listing import Listing
from basketsql.results.result import Result
from basketsql.runs.run import running

_TABLES = ("recommendations", "customers", "clusters")


@RecommendOptions.documents
def recommend(source: Any, *, db: Any = None, **options: Any) -> Result:
    """Give each customer a list of products that they never bought, each with a reason.

    source: A table or view, a SELECT, a file or glob, a DuckDB relation, or a data frame.
    db: A DuckDB file's path or an open connection. Left out, it is an in-memory DuckDB.
    """
    parsed = RecommendOptions.parse(options)
    with running("recommend", source, db, parsed) as run:
        workspace = run.workspace
        workspace.duckdb("recommend")
        run.reserve(_TABLES)
        model = load(workspace, source, parsed)
        run.expect(
            {
                "item": workspace.column(model.known["products"], "item"),
                "customer": workspace.column(model.known["people"], "customer"),
            }
        )
        figures = {"rows": model.known["findings"]["rows"]}
        with workspace.engine.tuned():
            for step in ("lineage", "holdings", "features"):
                model.add(step)
            cluster(model, parsed.clusters)
            find_affinities(model)
            picks = pick(model)
            listings = {name: Listing.of(workspace, name, model.make(name)) for name in _TABLES}
            figures |= {name: listing.count() for name, listing in listings.items()}
            if parsed.holdout:
                popular = model.make("popular", picks=workspace.subquery("select", relation=picks, limit=0))
                figures["holdout"] = model.rows("precision", popular=popular)[0]
                if not figures["holdout"]["customers"]:
                    workspace.warn("holdout: no customer has rows on both sides, so there is no precision")
        if figures["customers"] and not picks.rows:
            workspace.warn(
                "no recommendations: no item is eligible, or every customer has bought all that are; "
                "check item, eligible, item_where and exclude"
            )
        return run.finish(listings, figures)
