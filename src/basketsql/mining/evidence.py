"""Who stands behind an itemset, and what its baskets are worth."""

import re
from dataclasses import dataclass

from basketsql.errors import InputError
from basketsql.mining import bitmaps, strategy
from basketsql.mining.coding import Coded
from basketsql.options.mining import MineOptions
from basketsql.runs.workspace import Table, Workspace
from basketsql.sources.layouts import Layout
from basketsql.sqlgen.fragments import Sql

# A decimal this wide is a 64-bit integer.
_FAST_DIGITS = 18
_LARGEST_SUM = 1e18


@dataclass(frozen=True)
class Ledger:
    """What the options ask to know about each basket; see the steps of these names in sql/evidence/."""

    buyers: Table | None = None
    takings: Table | None = None
    amounts: Table | None = None
    size_counts: Table | None = None


def checked_magnitude(workspace: Workspace, layout: Layout) -> float:
    """A bound on any sum of values."""
    found = workspace.row("evidence/magnitude", layout=layout)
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


def read_ledger(workspace: Workspace, coded: Coded, options: MineOptions) -> Ledger:
    layout, baskets = coded.layout, coded.baskets
    buyers = takings = amounts = sizes = None
    rows = workspace.subquery(
        "evidence/basket_rows", layout=layout, segments=coded.census.segments, baskets=baskets
    )
    if options.customer:
        buyers = workspace.table("evidence/buyers", rows=rows)
        for clash in workspace.rows("baskets/conflicts", layout=layout, column=Sql("customer")):
            workspace.warn(
                f"baskets with more than one customer: {clash['baskets']:,}, such as {clash['basket']}; "
                f"if receipt numbers are reused, add the store or day to basket"
            )
    type = summing_type(workspace, layout) if options.value else None
    if type and options.rules:
        takings = workspace.table("evidence/takings", rows=rows, type=type)
        # A class, like a wide row's cell, stands for its whole basket.
        if not (options.target or options.is_wide):
            entries = workspace.subquery("baskets/coded_entries", layout=layout, codes=coded.items)
            amounts = workspace.table(
                "evidence/amounts", layout=layout, entries=entries, baskets=baskets, type=type
            )
    if "adjusted_lift" in options.measures and options.rules:
        is_attributes = options.layout == "attributes"
        sizes = workspace.table(
            "evidence/size_counts", layout=layout, codes=coded.items, is_attributes=is_attributes
        )
    return Ledger(buyers, takings, amounts, sizes)


@dataclass(frozen=True)
class Evidence:
    # A row for each itemset, and one for each of its items.
    tallies: Table
    item_values: Table | None


def weigh(workspace: Workspace, coded: Coded, ledger: Ledger, found: Sql) -> Evidence | None:
    """The itemsets' customers and values, as far as they were asked for."""
    if not (ledger.buyers or ledger.takings):
        return None
    size = int(min(strategy.OCCURRENCES_IN_BATCH, workspace.room / strategy.BYTES_OF_ENTRY))
    wanted = workspace.table("evidence/wanted", found=found, size=size)
    words, holders = bitmaps.words_of_itemsets(workspace, coded, wanted)
    tallies = item_values = None
    for batch in workspace.rows("evidence/batches", wanted=wanted) or [{"first": 1, "last": 0}]:
        known = {"wanted": wanted, **vars(ledger), **batch}
        occurrences = workspace.table(
            "evidence/occurrences", baskets=coded.baskets, words=words, holders=holders, **known
        )
        tallies = workspace.extend(tallies, "evidence/tallies", occurrences=occurrences, **known)
        if ledger.amounts:
            members = workspace.table("evidence/members", **known)
            item_values = workspace.extend(
                item_values, "evidence/item_values", occurrences=occurrences, members=members, **known
            )
            workspace.drop(members)
        workspace.drop(occurrences)
    workspace.drop(wanted, words, holders)
    assert tallies is not None
    return Evidence(tallies, item_values)
