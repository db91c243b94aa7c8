"""Makes each item's list, its alternatives and its figures."""

from typing import Any

from basketsql.commands.related import RelatedOptions, ranging
from basketsql.commands.related.carts import CartScorer
from basketsql.commands.related.lists import Lists
from basketsql.commands.related.loading import load
from basketsql.commands.related.tables import ALTERNATIVES, ITEMS, RELATED
from basketsql.declarations import ResultTable
from basketsql.runs import Result, Run
from basketsql.workspace import Table, Workspace


def _hit_rates(
    workspace: Workspace, held_out: Table, tables: dict[ResultTable, Table], top: int
) -> dict[str, Any]:
    """Held-out baskets are scored just as `suggest` would score them."""
    scorer = CartScorer(workspace, tables[RELATED], tables[ITEMS], held_out, top)
    carts = workspace.table("related/holdout.carts", held_out=held_out, popular=scorer.popular)
    found = workspace.row("related/holdout.hits", carts=carts, picks=scorer.picks(carts), top=top)
    return {
        "baskets": found["baskets"],
        "hit_rate": found["hits"] / found["baskets"],
        "popularity_hit_rate": found["popularity_hits"] / found["baskets"],
    }


def work(run: Run[RelatedOptions]) -> Result:
    workspace, top = run.workspace, run.options.top
    sales = load(run)
    overview = sales.coded.overview
    run.expect(sales.coded.layout, overview)
    with workspace.engine.tuned():
        shelves = ranging.shelves_of(workspace, sales)
        # First, since it may be refused.
        alternatives = ranging.alternatives(workspace, sales, shelves, top)
        lists = Lists(sales, top).make()
        tables = {RELATED: lists, ALTERNATIVES: alternatives, ITEMS: ranging.items(workspace, sales, shelves)}
        bases = workspace.rows("related/results.bases", related=lists)
        figures: dict[str, Any] = {"rows": overview.rows, "baskets": overview.baskets}
        figures |= {kind.name: table.rows for kind, table in tables.items()}
        figures["basis"] = dict(sorted((row["basis"], row["places"]) for row in bases))
        if sales.held_out and sales.held_out.rows:
            figures["holdout"] = _hit_rates(workspace, sales.held_out, tables, top)
    if overview.baskets and not sales.coded.shape.pairs:
        workspace.warn("no basket holds two items, so the lists are only the best sellers; check basket")
    return run.finish(tables, figures)
