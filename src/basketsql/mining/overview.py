"""The first read of the source: N, the items' counts, and what is wrong with the rows."""

from dataclasses import dataclass

from basketsql.errors import InputError
from basketsql.options.common import RunOptions
from basketsql.runs.workspace import Table, Workspace
from basketsql.sources.layouts import Layout
from basketsql.sqlgen.fragments import Sql
from basketsql.storage.drops import MOST_SEGMENTS, Load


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
    # For a run that publishes.
    load: Load | None


def count_items(workspace: Workspace, layout: Layout, segments: Table, *, exact: bool) -> Table:
    return workspace.table("baskets/item_counts", layout=layout, segments=segments, exact=exact)


def warn_of_nulls(workspace: Workspace, skipped: int, null_items: int | None) -> None:
    if skipped:
        workspace.warn(f"rows skipped for a NULL in their key: {skipped:,}")
    if null_items:
        workspace.warn(f"NULL items, which are no item but whose baskets count: {null_items:,}")


def filled_rows(workspace: Workspace, rows: Sql, options: RunOptions) -> dict[str, int]:
    """A failed join can empty one of these columns, and with it a table of the result."""
    given, there = options.as_json(), {column.name for column in workspace.columns(rows)}
    texts = {"customer": given.get("customer"), "value": given.get("value"), "class": given.get("target")}
    texts |= {f"parent_{place}": text for place, text in enumerate(given.get("taxonomy", ()), 1)}
    columns = [Sql(name) for name, text in texts.items() if text and name in there]
    counts = workspace.row("baskets/load.filled", rows=rows, columns=columns) if columns else {}
    return {str(texts[name]): count for name, count in counts.items()}


def _load(
    workspace: Workspace, layout: Layout, options: RunOptions, segments: Table, counts: Table, rows: int
) -> Load:
    if layout.cut_cells:
        # Each cut gives a row another item, and the cuts differ from run to run.
        filled = workspace.row("baskets/load.filled", rows=layout.rows, columns=layout.cut_cells)
        item_rows = sum(filled.values())
    else:
        item_rows = workspace.row("baskets/load.item_rows", counts=counts)["item_rows"]
    known = {"layout": layout, "segments": segments, "counts": counts, "most": MOST_SEGMENTS}
    largest = workspace.rows("baskets/load.largest_segments", **known) if layout.segments else []
    return Load(
        rows,
        item_rows,
        filled_rows(workspace, layout.rows, options),
        list(layout.segment_names),
        [list(row.values()) for row in largest],
    )


def take_overview(workspace: Workspace, layout: Layout, options: RunOptions, *, exact: bool) -> Overview:
    segments = workspace.table("baskets/segments", layout=layout)
    counts = count_items(workspace, layout, segments, exact=exact)
    found = workspace.row("baskets/totals", segments=segments, counts=counts)
    if not found["baskets"] and not options.allow_empty:
        cause = "the source is empty, or no row meets where" if options.where else "the source has no rows"
        cause = "every row has a NULL key" if found["rows"] else cause
        raise InputError(f"there is nothing to mine: {cause}; if that is expected, use allow_empty")
    if found["ambiguous"]:
        raise InputError(f"two columns both give the item {found['ambiguous']!r}; rename one with AS")
    if layout.target:
        for clash in workspace.rows("baskets/conflicts", layout=layout, column=Sql("class")):
            raise InputError(
                f"target must have one value a basket, but basket {clash['basket']} has "
                f"{clash['first']!r} and {clash['last']!r} (baskets like it: {clash['baskets']:,})"
            )
    warn_of_nulls(workspace, found["skipped"], found["null_items"])
    if found["like_a_list"]:
        workspace.warn(
            f"the item {found['like_a_list'][:60]!r} looks like a list, or part of one; such cells are "
            f"read as lists only on DuckDB, where item is a column whose every cell holds one"
        )
    if layout.item_column.kind == "text" and (
        alike := workspace.rows("baskets/probes.case_variants", counts=counts)
    ):
        listed = "; ".join(f"{each['first']!r} and {each['last']!r}" for each in alike)
        workspace.warn(f"some items differ only in letter case, and stay apart: {listed}")
    load = _load(workspace, layout, options, segments, counts, found["rows"]) if options.into else None
    return Overview(
        segments,
        counts,
        exact,
        found["rows"],
        found["baskets"],
        found["items"],
        found["entries"],
        found["smallest"],
        load,
    )
