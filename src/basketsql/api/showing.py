"""`show`: a result, or what goes with one item."""

from dataclasses import replace
from typing import Any

from basketsql.api.opening import reading
from basketsql.errors import InputError, nearest
from basketsql.options.output import OutputOptions
from basketsql.options.reading import ShowOptions
from basketsql.results.columns import TABLES, main_table, tables_of
from basketsql.results.leading import repeats
from basketsql.results.leads.history import BOOKKEEPING
from basketsql.results.listing import Listing
from basketsql.results.reader import Reader
from basketsql.results.result import Result


def _main_suffix(reader: Reader) -> str:
    options = reader.latest_run().options
    return tables_of(options["command"])[main_table(options["command"], options)]


def _of_item(reader: Reader, suffix: str, item: str) -> Listing:
    workspace = reader.workspace
    texts = workspace.engine.spelled([item], reader.item_column)
    matched = reader.matching(workspace.subquery("published/texts", texts=texts))
    if workspace.rows("published/probes.unmatched", matched=matched):
        labels = (row["label"] for row in workspace.rows("published/probes.labels", items=reader.items))
        what = "frequent item" if suffix == "pairs" else "item"
        raise InputError(f"item: no {what} of {reader.name} matches {item!r}{nearest(item, labels)}")
    rows = workspace.subquery("published/companions", pairs=reader.table(suffix), matched=matched)
    return reader.listing(suffix, rows)


def companions(reader: Reader, item: str, table: str | None) -> Listing:
    if reader.has("related") and table in (None, *tables_of("related")):
        return _of_item(reader, reader.key_of(table or "related"), item)
    if table == "history":
        known = {"history": reader.table(table), "items": reader.items, "column": reader.item_column}
        rows = reader.workspace.subquery("output/history.of_item", text=item, **known)
        return reader.listing(table, rows)
    if table:
        raise InputError("show cannot be used with item, unless it is history or a table of related")
    if not reader.has("pairs"):
        reader.require_items("item")
    return _of_item(reader, "pairs", item).ordered_by("confidence")


def repeating(companions: Listing) -> set[str]:
    """The columns of a product report that would only repeat something."""
    if companions.suffix == "related_items":
        return set()
    if companions.suffix == "history":
        return BOOKKEEPING
    row = companions.workspace.row("published/probes.variety", pairs=companions.table)
    return {
        "item_label",
        "gain",
        *([] if row["asked"] > 1 else ["item"]),
        "other_label" if not row["labelled"] else "",
    }


def shown(reader: Reader, item: str | None, table: str | None) -> Listing:
    if table and reader.has(key := reader.key_of(table)) and TABLES[key].filled_by:
        TABLES[key].check_filled(table, reader.latest_run(TABLES[key].command).options)
    if item is not None:
        return companions(reader, item, table)
    if table == "repeats":
        return repeats(reader.listing("sequence_rules"))
    return reader.listing(reader.key_of(table) if table else _main_suffix(reader))


def show(
    name: str | Result,
    *,
    db: Any = None,
    item: Any = None,
    show: str | None = None,
    order_by: str | None = None,
    limit: int | None = None,
) -> Any:
    """A result as a relation, best first.

    name: The name that `into` gave it, or a result that is still open.
    db: The database that a published result is in.
    item: Give what goes with this item: each other one, with its count, support and confidence;
        or its list, from a result of related.
    show: Which table to give, such as itemsets.
    order_by, limit: A column to sort by, and the most rows to give.
    """
    wanted = ShowOptions.parse({"item": item})
    output = OutputOptions.parse({"show": show, "order_by": order_by, "limit": limit})
    with reading(name, db, keep_open=True) as reader:
        listing = replace(shown(reader, wanted.item, output.show), limit=output.limit)
        return reader.snapshot(listing.ordered_by(output.order_by) if output.order_by else listing)
