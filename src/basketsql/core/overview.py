"""The first read of the source: N, the items' counts, and what is wrong with the rows."""

from dataclasses import dataclass

from basketsql.declarations import RunOptions
from basketsql.errors import InputError
from basketsql.sources import Layout
from basketsql.workspace import Sql, Table, Workspace


@dataclass(frozen=True)
class Overview:
    segments: Table
    counts: Table
    # Whether `counts` counts baskets, and not merely rows.
    is_exact: bool
    rows: int
    baskets: int
    items: int
    entries: int
    smallest_segment: int


def count_items(workspace: Workspace, layout: Layout, segments: Table, *, exact: bool) -> Table:
    return workspace.table("coding/item_counts", layout=layout, segments=segments, exact=exact)


def warn_of_nulls(workspace: Workspace, skipped: int, null_items: int | None) -> None:
    if skipped:
        workspace.warn(f"rows skipped for a NULL in their key: {skipped:,}")
    if null_items:
        workspace.warn(f"NULL items, which are no item but whose baskets count: {null_items:,}")


def require_one_value(workspace: Workspace, layout: Layout, column: Sql, what: str) -> None:
    for clash in workspace.rows("coding/conflicts", layout=layout, column=column):
        raise InputError(
            f"{what} must have one value a basket, but basket {clash['basket']} has "
            f"{clash['first']!r} and {clash['last']!r} (baskets like it: {clash['baskets']:,})"
        )


def take_overview(workspace: Workspace, layout: Layout, options: RunOptions, *, exact: bool) -> Overview:
    segments = workspace.table("coding/segments", layout=layout)
    counts = count_items(workspace, layout, segments, exact=exact)
    found = workspace.row("coding/totals", segments=segments, counts=counts)
    if not found["baskets"] and not options.allow_empty:
        cause = "the source is empty, or no row meets where" if options.where else "the source has no rows"
        if layout.calendar:
            cause = f"no basket has its earliest row in the days that end with {layout.calendar.as_of.text}"
        cause = "every row has a NULL key" if found["rows"] else cause
        raise InputError(f"there is nothing to mine: {cause}; if that is expected, use allow_empty")
    if found["ambiguous"]:
        raise InputError(f"two columns both give the item {found['ambiguous']!r}; rename one with AS")
    if layout.target:
        require_one_value(workspace, layout, Sql("class"), "target")
    warn_of_nulls(workspace, found["skipped"], found["null_items"])
    if found["like_a_list"]:
        workspace.warn(
            f"the item {found['like_a_list'][:60]!r} looks like a list, or part of one; such cells are "
            f"read as lists only on DuckDB, where item is a column whose every cell holds one"
        )
    if layout.item_column.kind == "text" and (
        alike := workspace.rows("coding/probes.case_variants", counts=counts)
    ):
        listed = "; ".join(f"{each['first']!r} and {each['last']!r}" for each in alike)
        workspace.warn(f"some items differ only in letter case, and stay apart: {listed}")
    totals = (found[name] for name in ("rows", "baskets", "items", "entries", "smallest"))
    return Overview(segments, counts, exact, *totals)
