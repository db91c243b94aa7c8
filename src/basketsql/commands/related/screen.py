"""The first screen of `related`."""

from collections.abc import Mapping
from typing import Any

from basketsql.commands.related.tables import RELATED
from basketsql.results import Listing, PastRun, Reader
from basketsql.screens import WIDTH, View, basis


def score(summary: Mapping[str, Any]) -> str | None:
    if not (holdout := summary.get("holdout")):
        return None
    return (
        f"Holdout: a hidden item is suggested for {holdout['hit_rate']:.1%} of {holdout['baskets']:,} "
        f"baskets, against {holdout['popularity_hit_rate']:.1%} for best sellers."
    )


def lead(reader: Reader, run: PastRun) -> View:
    summary = run.summary
    rows = reader.workspace.subquery(
        "related/screen.best_sellers", related=reader.table(RELATED), items=reader.items
    )
    order = [("baskets", True), ("item", False)]
    shares = ", ".join(
        f"{name} {places / summary['related']:.0%}"
        for name, places in sorted(summary["basis"].items(), key=lambda each: -each[1])
    )
    notes = [f"The places in all lists, by basis: {shares}."] if shares else []
    if summary["basis"].get("popular", 0) * 4 > summary["related"] and not run.options.get("taxonomy"):
        notes.append("Best sellers fill many lists. Give --taxonomy to fill them from each item's group.")
    notes += filter(None, [score(summary)])
    unfilled = {f"pick_{rank}" for rank in (2, 3) if rank > run.options.get("top", rank)}
    what = f"items with a list{basis(reader)}, the best-selling first"
    return View(Listing(reader.workspace, rows, order), what, hidden=unfilled, notes=notes, width=WIDTH)
