"""`show`: a published result, or what goes with one item."""

from dataclasses import replace
from typing import Any

from basketsql.errors import InputError, nearest
from basketsql.options.output import OutputOptions
from basketsql.options.reading import ShowOptions
from basketsql.results.listing import Listing
from basketsql.storage.published import Published, relation_from

_MAIN_TABLES = {
    "mine": "rules",
    "compare": "changes",
    "sequences": "sequence_rules",
    "recommend": "recommendations",
}


def main_table(published: Published) -> str:
    options = published.latest_run().options
    if options.get("rules") is False:
        return "itemsets" if options["command"] == "mine" else "sequences"
    return _MAIN_TABLES[options["command"]]


def companions(published: Published, item: str) -> Listing:
    workspace = published.workspace
    texts = workspace.engine.spelled([item], published.item_column)
    matched = published.matching(workspace.subquery("published/texts.given", texts=texts))
    if workspace.rows("published/probes.unmatched", matched=matched):
        labels = (
            row["label"] for row in workspace.rows("published/probes.labels", items=published.table("items"))
        )
        raise InputError(
            f"item: no frequent item of {published.name} matches {item!r}{nearest(item, labels)}"
        )
    rows = workspace.subquery("published/companions", pairs=published.table("pairs"), matched=matched)
    return published.listing("pairs", rows).ordered_by("confidence")


def repeating(companions: Listing) -> set[str]:
    """The columns of a product report that would only repeat something."""
    row = companions.workspace.row("published/probes.variety", pairs=companions.table)
    return {
        "item_label",
        *([] if row["asked"] > 1 else ["item"]),
        "other_label" if not row["labelled"] else "",
    }


def shown(published: Published, item: str | None, table: str | None) -> Listing:
    if item is not None and table:
        raise InputError("show cannot be used with item")
    return published.listing(table or main_table(published)) if item is None else companions(published, item)


def show(
    name: str,
    *,
    db: Any = None,
    item: Any = None,
    show: str | None = None,
    order_by: str | None = None,
    limit: int | None = None,
) -> Any:
    """A published result as a relation, best first.

    name: The name that `into` gave it.
    db: The database that it is in.
    item: Give what goes with this item: each other one, with its count, support and confidence.
    show: Which table to give, such as itemsets.
    order_by, limit: A column to sort by, and the most rows to give.
    """
    wanted = ShowOptions.parse({"item": item})
    output = OutputOptions.parse({"show": show, "order_by": order_by, "limit": limit})

    def make(published: Published) -> Listing:
        listing = replace(shown(published, wanted.item, output.show), limit=output.limit)
        return listing.ordered_by(output.order_by) if output.order_by else listing

    return relation_from(name, db, make)
