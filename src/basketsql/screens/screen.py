"""The first screen of a result, as text: what the command line prints and what a notebook shows."""

import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any

from basketsql.results import Listing, on_duckdb
from basketsql.text import inert
from basketsql.workspace import Column

WIDTH = 100
# From a server, enough rules are fetched to find that many different itemsets among them.
_RULES_FETCHED_FOR_A_ROW = 500
# These repeat what another column says, or interest programs only.
_HIDDEN = {
    *("rule_id", "antecedent", "consequent", "antecedent_count", "consequent_count", "total_baskets"),
    *("leverage", "conviction", "length"),
}
_SHARES = ("support", "confidence", "share")


@dataclass(frozen=True)
class View:
    """Rows to show, with what it takes to describe them."""

    listing: Listing
    # What the rows are, after their number.
    what: str
    # Gives labels to the items in lists.
    items: Listing | None = None
    hidden: Set[str] = frozenset()
    # Where the rows were picked from a larger table: its rows, and what to say if some were passed over.
    total: int | None = None
    omission: str = ""
    notes: Sequence[str] = ()
    # Long rows wrap to fit this many characters.
    width: int | None = None
    # Shorter headings for some columns.
    headings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Heading:
    text: str
    is_number: bool


@dataclass(frozen=True)
class Screen:
    headings: list[Heading]
    rows: list[list[str]]
    footer: list[str]
    width: int | None = None


def _cell(value: Any, column: Column, names: dict[str, str]) -> str:
    if value is None:
        return "" if column.is_number or column.name == "change" else "NULL"
    if isinstance(value, list):
        inner = column.element or column
        parts = [
            _cell(each, inner, names) if isinstance(each, list) else names.get(each) or each for each in value
        ]
        return (" -> " if inner.element else ", ").join(parts)
    if column.name.startswith(_SHARES):
        size = abs(value)
        decimals = 1 if size >= 0.1 or not size else 1 - math.floor(math.log10(size * 100)) + (size >= 0.01)
        return f"{value:.{decimals}%}"
    if column.name == "cut":
        return repr(value)
    if column.name == "p_value":
        return f"{value:.1e}"
    if column.name in ("score", "gain") and column.kind == "float":
        return f"{value:.4f}"
    if column.kind in ("float", "decimal"):
        return f"{value:,.2f}"
    return f"{value:,}" if column.is_number else str(value)


def _as_text(
    listing: Listing, items: Listing | None, hidden: Set[str]
) -> tuple[list[Heading], list[list[str]]]:
    workspace = listing.workspace
    # A figure that the rows are sorted by is always shown.
    sorted_by = None if listing.is_key(listing.order[0][0]) else listing.order[0][0]
    columns = [
        each
        for each in listing.columns()
        if each.name not in (_HIDDEN | hidden) - {sorted_by} and not each.name.startswith("basketsql_")
    ]
    keys = {each.name for each in columns if listing.is_key(each.name)}
    columns = [Column(each.name, each.type, "text") if each.name in keys else each for each in columns]
    rows = workspace.rows("screens/printed", rows=listing.rows, columns=columns)
    names: dict[str, str] = {}
    for column in columns:
        if column.element and items:
            found = workspace.rows("screens/names", items=items.table, rows=listing.rows, column=column)
            names |= {row["item"]: row["name"] for row in found}

    def text(value: Any, column: Column) -> str:
        return inert(_cell(value, column, names) if column.name not in keys or value is None else value)

    headings = [Heading(inert(each.name), each.is_number) for each in columns]
    return headings, [[text(row[each.name], each) for each in columns] for row in rows]


def first_screen(view: View, most_rows: int) -> Screen:
    listing = view.listing
    total = listing.count()
    is_thinned = listing.is_thinned or bool(listing.kind and listing.kind.is_thinned)
    hidden = view.hidden | set(listing.kind.hidden if listing.kind else ())
    fetched = replace(
        listing, is_thinned=False, limit=most_rows * (_RULES_FETCHED_FOR_A_ROW if is_thinned else 1)
    )
    with on_duckdb(fetched, view.items) as (local, items):
        headings, rows = _as_text(replace(local, limit=most_rows, is_thinned=is_thinned), items, hidden)
    headings = [replace(each, text=view.headings.get(each.text, each.text)) for each in headings]
    omission = "only the best rule of each itemset is shown" if is_thinned and total else ""
    omission = view.omission if total < (view.total or 0) else omission
    counted = f"{len(rows):,} of {view.total or total:,} {view.what}{omission and '; '}{omission}"
    return Screen(headings, rows, [inert(line) for line in (counted, *view.notes)], view.width)
