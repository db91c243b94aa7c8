"""Turns entries into baskets of integer codes: the last time that a run reads its source."""

from dataclasses import dataclass, replace
from fractions import Fraction

from basketsql.engines.base import Row
from basketsql.errors import LimitError
from basketsql.mining import strategy
from basketsql.mining.census import Census, count_items
from basketsql.mining.named_items import Name, match
from basketsql.mining.strategy import Shape
from basketsql.options.mining import MineOptions
from basketsql.sources.layouts import Layout
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import Table, Workspace


@dataclass(frozen=True)
class Bans:
    """What can keep two items from sharing an itemset."""

    gap: Fraction | None
    groups: bool
    kin: bool

    def __bool__(self) -> bool:
        return self.gap is not None or self.groups or self.kin


@dataclass(frozen=True)
class Coded:
    layout: Layout
    census: Census
    # A row for each code, and one for each item.
    items: Table
    names: Table
    baskets: Table
    is_merged: bool
    shape: Shape
    bans: Bans
    strategies: tuple[str, ...]


def _key_bounds(workspace: Workspace, layout: Layout, census: Census, parts: int) -> list[Row]:
    """Where to cut the first key. Empty if it has too few values to give equal parts."""
    if parts == 1:
        return []
    every = census.baskets // strategy.SAMPLED_BASKETS + 1
    bounds = workspace.rows("baskets/key_bounds", layout=layout, parts=parts, every=every)
    return [{**bound, "type": Sql(bound["type"])} for bound in bounds] if len(bounds) == parts - 1 else []


def _pack(
    workspace: Workspace, layout: Layout, census: Census, codes: Table, entries: Sql
) -> tuple[Table, list[str]]:
    as_masks = strategy.packs_as_masks(codes.rows)
    size = census.baskets * strategy.BYTES_OF_BASKET + (
        0 if as_masks else census.entries * strategy.BYTES_OF_ENTRY
    )
    parts = [{"part": part} for part in workspace.parts(size)]
    bounds = _key_bounds(workspace, layout, census, len(parts))
    step = "baskets/masked" if as_masks else "baskets/listed"
    baskets = workspace.gather(step, parts, layout=layout, entries=entries, bounds=bounds, keep_keys=False)
    used = ["masks" if as_masks else "lists"]

    different = workspace.row("baskets/repeats", baskets=baskets)["different"]
    if baskets.rows and strategy.merges(baskets.rows, different):
        parts = [{"part": part} for part in workspace.parts(size * different / baskets.rows)]
        unmerged, baskets = baskets, workspace.gather("baskets/merged", parts, baskets=baskets)
        workspace.drop(unmerged)
        used.append("merged baskets")
    if as_masks:
        masks, baskets = baskets, workspace.table("baskets/unmasked", baskets=baskets, items=codes.rows)
        workspace.drop(masks)
    return baskets, used


def code_baskets(
    workspace: Workspace, layout: Layout, census: Census, options: MineOptions, given: list[Name]
) -> Coded:
    named = match(workspace, layout, census.counts, given)
    codes = workspace.table(
        "baskets/codes",
        layout=layout,
        counts=census.counts,
        named=named,
        roles={name.role for name in given},
        options=options,
        containing_leads=options.containing_leads,
    )
    entries = workspace.subquery("baskets/coded_entries", layout=layout, codes=codes)
    baskets, strategies = _pack(workspace, layout, census, codes, entries)
    is_merged = "merged baskets" in strategies
    bans = Bans(options.max_support_gap, options.one_per is not None, bool(options.taxonomy))
    traits = (
        workspace.table("baskets/traits", layout=layout, codes=codes) if bans.groups or bans.kin else None
    )
    items = workspace.table("baskets/items", codes=codes, baskets=baskets, is_merged=is_merged, traits=traits)
    shape = Shape(**workspace.row("baskets/shape", items=items))

    is_too_large = shape.longest > options.max_basket_size
    # Repeated lines can get rare items a code. That is harmless until they are many.
    if shape.infrequent_entries and (is_too_large or shape.infrequent_entries * 2 > shape.entries):
        workspace.drop(named, codes, baskets, traits, items, census.counts)
        counts = count_items(workspace, layout, census.segments, exact=True)
        return code_baskets(workspace, layout, replace(census, counts=counts, is_exact=True), options, given)
    if is_too_large:
        largest = workspace.row("baskets/largest", layout=layout, entries=entries)
        raise LimitError(
            f"basket {largest['basket']} has {largest['size']:,} frequent items, over max_basket_size "
            f"({options.max_basket_size:,}); leave it out with where, or raise min_support or min_count"
        )
    has_labels = options.label is not None
    names = workspace.table("baskets/names", codes=codes, counts=census.counts, has_labels=has_labels)
    workspace.drop(named, codes, traits)
    return Coded(layout, census, items, names, baskets, is_merged, shape, bans, tuple(strategies))
