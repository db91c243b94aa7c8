"""`related`: for every item, what is bought with it and what is bought in its place."""

from typing import Any, Unpack

from basketsql.options.actions import RelatedOptions
from basketsql.options.keywords import RelatedKeywords
from basketsql.related_items import ranging
from basketsql.related_items.lists import Lists
from basketsql.related_items.loading import load
from basketsql.results.columns import tables_of
from basketsql.results.kinds import RelatedResult
from basketsql.results.listing import Listing
from basketsql.runs.run import running
from basketsql.runs.workspace import Table, Workspace
from basketsql.suggestions.from_lists import CartScorer


def _hit_rates(workspace: Workspace, held_out: Table, tables: dict[str, Table], top: int) -> dict[str, Any]:
    """Held-out baskets are scored just as `suggest` would score them."""
    scorer = CartScorer(workspace, tables["related"], tables["items"])
    carts = workspace.table("related/holdout.carts", held_out=held_out, popular=scorer.popular)
    found = workspace.row("related/holdout.hits", carts=carts, picks=scorer.picks(carts, top), top=top)
    return {
        "baskets": found["baskets"],
        "hit_rate": found["hits"] / found["baskets"],
        "popularity_hit_rate": found["popularity_hits"] / found["baskets"],
    }


@RelatedOptions.documents
def related(source: Any, *, db: Any = None, **options: Unpack[RelatedKeywords]) -> RelatedResult:
    """Give every item a list of what is bought with it, and of what is bought in its place.

    source: A table or view, a SELECT, a file or glob, a DuckDB relation, or a data frame.
    db: A DuckDB file's path or connection, a postgresql:// URL or psycopg connection, or a SparkSession or
        sc:// URL. Left out, it is an in-memory DuckDB.
    """
    parsed = RelatedOptions.parse(options)
    with running("related", source, db, parsed) as run:
        workspace, suffixes = run.workspace, tables_of("related")
        run.reserve(suffixes.values())
        sales = load(workspace, source, parsed)
        coded, value = sales.coded, sales.coded.layout.value_column
        run.check_drop(coded.overview.load, baskets=coded.overview.baskets)
        run.expect({"item": workspace.column(coded.names, "item"), **({"value": value} if value else {})})
        with workspace.engine.tuned():
            shelves = ranging.shelves_of(workspace, sales)
            # First, since it may be refused.
            alternatives = ranging.alternatives(workspace, sales, shelves, parsed.top)
            tables = {
                "related": Lists(workspace, sales, parsed.top).make(),
                "alternatives": alternatives,
                "items": ranging.items(workspace, sales, shelves),
            }
            bases = workspace.rows("related/results.bases", related=tables["related"])
            figures: dict[str, Any] = {
                "rows": coded.overview.rows,
                "baskets": coded.overview.baskets,
                **{name: table.rows for name, table in tables.items()},
                "basis": dict(sorted((row["basis"], row["places"]) for row in bases)),
            }
            if sales.held_out and sales.held_out.rows:
                figures["holdout"] = _hit_rates(workspace, sales.held_out, tables, parsed.top)
        if coded.overview.baskets and not coded.shape.pairs:
            workspace.warn("no basket holds two items, so the lists are only the best sellers; check basket")
        listings = {name: Listing.of(workspace, suffixes[name], table) for name, table in tables.items()}
        return run.finish(RelatedResult, listings, figures)
