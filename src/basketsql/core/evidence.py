"""Who stands behind an itemset, and what its baskets are worth."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from basketsql.core import strategy
from basketsql.core.coding import BasketFacts, Coded
from basketsql.core.overview import require_one_value
from basketsql.core.recounting import bitmaps_for, combined
from basketsql.declarations import MiningOptions
from basketsql.errors import InputError
from basketsql.sources import Layout
from basketsql.workspace import Sql, Table, Workspace

# A decimal this wide is a 64-bit integer.
_FAST_DIGITS = 18
_LARGEST_SUM = 1e18


def checked_magnitude(workspace: Workspace, layout: Layout) -> float:
    """A bound on any sum of values."""
    found = workspace.row("evidence/probes.magnitude", layout=layout)
    if found["negative"]:
        workspace.warn(
            f"rows with a negative value, which count as purchases: {found['negative']:,}; "
            f"if they are returns, leave them out with where"
        )
    total: float = found["total"]
    if not total < _LARGEST_SUM:
        raise InputError(
            f"value must be finite and sum to under {_LARGEST_SUM:g}, but its sizes sum to {total:g}"
        )
    return total


def summing_type(workspace: Workspace, layout: Layout) -> Sql:
    """Values are summed as decimals, so that the order of adding, which varies, cannot show in the result."""
    column = layout.value_column
    assert column is not None
    digits = len(str(int(checked_magnitude(workspace, layout)) + 1))
    declared = re.search(r",\s*(\d+)\)", column.type)
    scale = 0 if column.kind == "integer" else int(declared[1]) if declared else max(6, _FAST_DIGITS - digits)
    return Sql("DECIMAL({}, {})").fill(_FAST_DIGITS if digits + scale <= _FAST_DIGITS else 38, scale)


def warn_of_shared_baskets(workspace: Workspace, layout: Layout) -> None:
    for clash in workspace.rows("coding/conflicts", layout=layout, column=Sql("customer")):
        workspace.warn(
            f"baskets with more than one customer: {clash['baskets']:,}, such as {clash['basket']}; "
            f"if receipt numbers are reused, add the store or day to basket"
        )


def _places(coded: Coded, options: MiningOptions) -> Table | None:
    workspace, layout = coded.workspace, coded.layout
    if not (options.allows_for_columns and (layout.calendar or layout.allowed)):
        return None
    places = workspace.table("findings/cells.places", baskets=coded.baskets, has_sizes=options.needs_sizes)
    if layout.allowed and workspace.rows("findings/cells.mixed", places=places):
        for place, name in enumerate(layout.allowed, 1):
            require_one_value(workspace, layout, Sql(f"allowed_{place}"), f"allow_for: {name}")
    return places


def read_facts(coded: Coded, options: MiningOptions) -> BasketFacts:
    workspace = coded.workspace
    layout, baskets = coded.layout, coded.baskets
    basket_customers = basket_values = amounts = None
    rows = workspace.subquery("evidence/baskets.source_rows", baskets=baskets)
    if options.customer:
        basket_customers = workspace.table("evidence/basket_customers", rows=rows)
        warn_of_shared_baskets(workspace, layout)
    type = summing_type(workspace, layout) if options.value else None
    if type and options.rules:
        basket_values = workspace.table("evidence/baskets.basket_values", rows=rows, type=type)
        # A class, like a wide row's cell, stands for its whole basket.
        if not (options.target or options.is_wide):
            entries = workspace.subquery("coding/coded_entries", codes=coded.items)
            amounts = workspace.table("evidence/amounts", entries=entries, baskets=baskets, type=type)
    return BasketFacts(basket_customers, basket_values, amounts, _places(coded, options))


@dataclass(frozen=True)
class Evidence:
    # A row for each itemset, and one for each of its items.
    totals: Table
    item_values: Table | None


def batch_size(workspace: Workspace) -> int:
    return int(min(strategy.OCCURRENCES_IN_BATCH, workspace.room / strategy.BYTES_OF_ENTRY))


def occurrences_in_batches(
    coded: Coded, itemsets: Sql, size: int | None = None
) -> Iterator[tuple[dict[str, Any], Table]]:
    """The baskets that hold each itemset, for a range of itemsets at a time."""
    workspace = coded.workspace
    wanted = workspace.table("evidence/wanted", found=itemsets, size=size or batch_size(workspace))
    with bitmaps_for(coded, wanted, has_ids=True) as bitmaps:
        words = combined(bitmaps, "bitmaps/any_words", wanted)
        known = {"baskets": coded.baskets, "words": words, "bit_baskets": bitmaps.bit_baskets}
        for span in workspace.rows("evidence/probes.batches", wanted=wanted) or [{"first": 1, "last": 0}]:
            batch = {"wanted": wanted, **span}
            occurrences = workspace.table("evidence/occurrences", **known, **batch)
            yield batch, occurrences
            workspace.drop(occurrences)
    workspace.drop(wanted, words)


def weigh(coded: Coded, found: Sql, rules: Sql | None = None) -> Evidence | None:
    """The itemsets' customers and values, as far as asked for. Only `rules` need their items' values."""
    workspace = coded.workspace
    if not (coded.facts.basket_customers or coded.facts.basket_values):
        return None
    asked = {"basket_customers": coded.facts.basket_customers, "basket_values": coded.facts.basket_values}
    most_bits = strategy.most_array_bits(workspace.engine.array_cells)
    totals = item_values = None
    for batch, occurrences in occurrences_in_batches(coded, found):
        members = coded.facts.amounts and workspace.table("evidence/members", rules=rules, **batch)
        with workspace.engine.grouping_in_arrays(strategy.array_bits_for(occurrences.rows, most_bits)):
            totals = workspace.extend(totals, "evidence/totals", occurrences=occurrences, **asked, **batch)
            if members:
                known = {"occurrences": occurrences, "members": members, "amounts": coded.facts.amounts}
                item_values = workspace.extend(item_values, "evidence/item_values", **known)
        workspace.drop(members)
    assert totals is not None
    return Evidence(totals, item_values)
