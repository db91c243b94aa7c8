"""Picks the rows that `show` gives: a table, or what goes with one item."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from basketsql.commands.mine import history_screen
from basketsql.commands.mine.screen import about_adjusted_lift, has_expected
from basketsql.commands.mine.tables import FINDINGS, HISTORY, PAIRS
from basketsql.commands.opening import named_items, reading, require_items
from basketsql.commands.related import tables as related
from basketsql.commands.show import ShowOptions
from basketsql.declarations import RUNS, OutputOptions, ResultTable
from basketsql.errors import InputError
from basketsql.results import STRONGEST, Listing, Reader
from basketsql.runs import Result
from basketsql.screens import View, lead, table_view


def _of_item(reader: Reader, kind: ResultTable, item: str) -> Listing:
    matched = named_items(reader, [item], "frequent item" if kind is PAIRS else "item")
    rows = reader.workspace.subquery("show/of_item", pairs=reader.table(kind), matched=matched)
    return reader.listing(kind, rows)


def _companions(reader: Reader, item: str, kind: ResultTable | None) -> Listing:
    require_items(reader, "item")
    if reader.has(related.RELATED) and kind in (None, *related.RELATED.siblings):
        return _of_item(reader, kind or related.RELATED, item)
    if kind is HISTORY:
        return history_screen.of_item(reader, item)
    if kind:
        raise InputError("show cannot be used with item, unless it is history or a table of related")
    pairs = _of_item(reader, PAIRS, item)
    findings = reader.listing(FINDINGS) if has_expected(reader) else None
    known = {"findings": findings and findings.table, "by_in_findings": findings and findings.segment_names}
    rows = reader.workspace.subquery(
        "show/items.standing_out", pairs=pairs.table, by=pairs.segment_names, **known
    )
    return replace(pairs, table=rows, order=[STRONGEST, *pairs.order])


def _shown(reader: Reader, item: str | None, table: str | None) -> Listing:
    kind = reader.find(table) if table else None
    if kind and (kind.filled_by or kind.needs):
        kind.check_filled(reader.latest_run(kind.command).options)
    if item is not None:
        return _companions(reader, item, kind)
    return reader.listing(kind or reader.command.main_table(reader.latest_run().options))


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
    item: Give what goes with this item: each other one, with the strongest evidence first;
        or its list, from a result of related.
    show: Which table to give, such as itemsets.
    order_by, limit: A column to sort by, and the most rows to give.
    """
    wanted = ShowOptions.parse({"item": item})
    output = OutputOptions.parse({"show": show, "order_by": order_by, "limit": limit})
    with reading(name, db, keep_open=True) as reader:
        listing = replace(_shown(reader, wanted.item, output.show), limit=output.limit)
        return reader.snapshot(listing.ordered_by(output.order_by) if output.order_by else listing)


def item_view(reader: Reader, listing: Listing, item: str) -> View:
    """Without the columns that would only repeat something."""
    if listing.kind is related.ITEMS:
        return View(listing, f"items named {item}")
    if listing.kind is HISTORY:
        unused = "finished_at" if reader.latest_run("mine").as_of else "as_of"
        return View(listing, f"rows of findings with {item}", hidden={*history_screen.BOOKKEEPING, unused})
    row = listing.workspace.row("show/items.variety", pairs=listing.table)
    hidden = {"item_label", "gain", *["item"] * (row["asked"] <= 1), *["other_label"] * (not row["labelled"])}
    what = "alternatives to" if listing.kind is related.ALTERNATIVES else "items that go with"
    if not (listing.kind is PAIRS and has_expected(reader)):
        return View(listing, f"{what} {item}", hidden=hidden | set(PAIRS.newer) - set(listing.segment_names))
    total = reader.workspace.row("show/items.outstanding", companions=listing.table)["total"]
    stand = "stands" if total == 1 else "stand"
    verdict = f"{total:,} {stand} out, in a finding with it. The rest" if total else "None stands out: each"
    notes = [f"{verdict} could be chance.", about_adjusted_lift(reader.latest_run("mine"))]
    return View(
        listing, f"{what} {item}", hidden=hidden | {"support", "lift", "lift_low", "is_finding"}, notes=notes
    )


@contextmanager
def on_terminal(output: OutputOptions, settings: dict[str, Any]) -> Iterator[View]:
    item = ShowOptions.parse({"item": settings.get("item")}).item
    with reading(settings["name"], settings.get("db")) as reader:
        listing = _shown(reader, item, output.show)
        if item is not None:
            yield item_view(reader, listing, item)
        elif output.leaves_the_choice:
            yield lead(reader)
        elif listing.kind is HISTORY and replace(output, show=None).leaves_the_choice:
            yield history_screen.view(reader)
        else:
            yield replace(table_view(reader, listing.kind), what=output.show or (listing.kind or RUNS).ending)
