"""Prints the top of a result table for people."""

import math
import sys
from collections.abc import Set
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from basketsql.cli.text import inert
from basketsql.engines.base import Column
from basketsql.results.listing import Listing

# These repeat what another column says, or interest programs only.
_HIDDEN = {
    *("rule_id", "antecedent", "consequent", "antecedent_count", "consequent_count", "total_baskets"),
    *("leverage", "conviction", "length"),
}
_SHARES = ("support", "confidence")


def _cell(value: Any, column: Column, names: dict[str, str]) -> str:
    if value is None:
        return "NULL" if not column.is_number else ""
    if isinstance(value, list):
        inner = column.element or column
        parts = [
            _cell(each, inner, names) if isinstance(each, list) else names.get(each) or each for each in value
        ]
        return (" -> " if inner.element else ", ").join(parts)
    if column.name.startswith(_SHARES):
        decimals = (
            1 if value >= 0.1 or not value else 1 - math.floor(math.log10(value * 100)) + (value >= 0.01)
        )
        return f"{value:.{decimals}%}"
    if column.kind in ("float", "decimal"):
        return f"{value:,.2f}"
    return f"{value:,}" if column.is_number else str(value)


def print_table(listing: Listing, items: Listing | None, footer: str, hidden: Set[str]) -> None:
    workspace = listing.workspace
    sorted_by = listing.order[0][0]
    columns = [
        each for each in listing.columns() if each.name not in _HIDDEN | hidden or each.name == sorted_by
    ]
    keys = {each.name for each in columns if listing.is_key(each.name)}
    columns = [Column(each.name, each.type, "text") if each.name in keys else each for each in columns]
    rows = workspace.rows("output/printed", rows=listing.rows, columns=columns)
    names: dict[str, str] = {}
    for column in columns:
        if column.element and items:
            found = workspace.rows("output/names", items=items.table, rows=listing.rows, column=column)
            names |= {row["item"]: row["name"] for row in found}

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        justify: Any = "right" if column.is_number else "left"
        table.add_column(Text(inert(column.name)), justify=justify, no_wrap=column.is_number, overflow="fold")
    for row in rows:
        cells = (
            row[each.name] if each.name in keys else _cell(row[each.name], each, names) for each in columns
        )
        table.add_row(*(Text(inert("NULL" if cell is None else cell)) for cell in cells))
    # In a pipe there is no width to fit, and a wrapped row would defeat grep.
    console = Console(width=None if sys.stdout.isatty() else 10_000, highlight=False)
    if rows:
        console.print(table)
        console.print()
    console.print(Text(inert(f"{len(rows):,} {footer}")))
