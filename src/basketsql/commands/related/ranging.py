"""For decisions about the range: each item's alternatives, its exclusive buyers, and what it is worth."""

from basketsql.commands.related.loading import Sales
from basketsql.core import strategy
from basketsql.errors import LimitError
from basketsql.workspace import Table, Workspace

# A few minutes' work.
_MOST_MEETINGS = 5_000_000_000


def shelves_of(workspace: Workspace, sales: Sales) -> Table | None:
    if not (sales.holdings and sales.parents):
        return None
    nearest = next(iter(sales.parents.values()))
    known = {"holdings": sales.holdings, "parents": nearest, "has_values": bool(sales.item_values)}
    return workspace.table("related/alternatives.shelves", **known)


def _best(workspace: Workspace, sales: Sales, shelves: Table, top: int) -> Table:
    meetings = workspace.row("related/alternatives.work", shelves=shelves)["meetings"]
    if meetings > _MOST_MEETINGS:
        raise LimitError(
            f"the alternatives would compare {meetings:,} pairs of one customer's items under one "
            f"{next(iter(sales.parents))}, over the limit of {_MOST_MEETINGS:,}; put a narrower parent "
            f"first in taxonomy, give unknown customers NULL and not one shared id, or leave customer out"
        )
    parts = [{"part": part} for part in workspace.parts(meetings * strategy.BYTES_OF_ENTRY)]
    return workspace.gather("related/alternatives.best", parts, shelves=shelves, top=top)


def alternatives(workspace: Workspace, sales: Sales, shelves: Table | None, top: int) -> Table:
    """With no shelves it is empty, so that an earlier run's alternatives are not left beside new lists."""
    best = (
        _best(workspace, sales, shelves, top) if shelves else workspace.subquery("related/alternatives.empty")
    )
    return sales.coded.workspace.table("related/results.alternatives", best=best)


def items(workspace: Workspace, sales: Sales, shelves: Table | None) -> Table:
    return sales.coded.workspace.table(
        "related/results.items",
        holdings=sales.holdings,
        shelves=shelves,
        item_values=sales.item_values,
        value_column=sales.coded.layout.value_column,
        type=sales.value_type,
    )
