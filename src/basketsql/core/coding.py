"""Turns entries into baskets of integer codes: the last time that a run reads its source."""

from dataclasses import dataclass, replace
from fractions import Fraction

from basketsql.core import strategy
from basketsql.core.bitmaps import FirstBitmaps
from basketsql.core.named_items import Name, match
from basketsql.core.overview import Overview, count_items
from basketsql.core.strategy import Shape
from basketsql.declarations import MiningOptions
from basketsql.errors import LimitError
from basketsql.sources import Layout
from basketsql.workspace import Row, Sql, Table, Workspace


@dataclass(frozen=True)
class Bans:
    """What can keep two items from sharing an itemset."""

    gap: Fraction | None = None
    groups: bool = False
    ancestors: bool = False

    def __bool__(self) -> bool:
        return self.gap is not None or self.groups or self.ancestors


@dataclass(frozen=True)
class Packed:
    baskets: Table
    is_merged: bool


@dataclass(frozen=True)
class BasketFacts:
    """What the options ask to know about each basket; see the steps of these names in evidence/."""

    basket_customers: Table | None = None
    basket_values: Table | None = None
    amounts: Table | None = None
    # See findings/cells.places.
    places: Table | None = None


@dataclass(frozen=True)
class Coded:
    bare: Workspace
    layout: Layout
    overview: Overview
    # A row for each code, and one for each item.
    items: Table
    names: Table
    baskets: Table
    is_merged: bool
    shape: Shape
    bans: Bans
    # With a taxonomy, each item's ancestors.
    ancestry: Table | None = None
    # To set segments apart: all their baskets as one segment, with `item_id` for codes.
    pooled: Packed | None = None
    facts: BasketFacts = BasketFacts()
    # Why there can be no rules, where that is plain already.
    hint: str | None = None
    # Those of every frequent pair, with ids and bands where the baskets have them, if the levels left any.
    bitmaps: FirstBitmaps | None = None

    @property
    def workspace(self) -> Workspace:
        """Its steps need not be handed what describes these baskets."""
        known = {name: getattr(self, name) for name in ("layout", "items", "names", "bans", "is_merged")}
        return self.bare.knowing(segments=self.overview.segments, **known)

    @property
    def hands(self) -> int:
        """See bitmaps/suffixes.sql."""
        return strategy.hands(self.shape, self.baskets.rows, self.bare.engine.rows_for_all_threads)

    def recoded(self, codes: Sql, baskets: Table | Packed) -> "Coded":
        """The same source under other codes."""
        table, is_merged = (
            (baskets.baskets, baskets.is_merged) if isinstance(baskets, Packed) else (baskets, self.is_merged)
        )
        items, shape = _counted_items(self.bare, codes, table, is_merged=is_merged)
        return replace(self, items=items, baskets=table, is_merged=is_merged, shape=shape, bitmaps=None)


def _key_bounds(workspace: Workspace, layout: Layout, overview: Overview, parts: int) -> list[Row]:
    """Where to cut the first key. Empty if it has too few values to give equal parts."""
    if parts == 1:
        return []
    every = overview.baskets // strategy.SAMPLED_BASKETS + 1
    bounds = workspace.rows("coding/key_bounds", layout=layout, parts=parts, every=every)
    return [{**bound, "type": Sql(bound["type"])} for bound in bounds] if len(bounds) == parts - 1 else []


def pack(
    workspace: Workspace,
    layout: Layout,
    overview: Overview,
    codes: Table,
    *,
    has_ids: bool,
    has_sizes: bool = False,
) -> Packed:
    """The baskets as lists of codes. Those that need their ids and keys cannot be merged."""
    numbers = codes
    if has_sizes:
        numbers = workspace.table("coding/all_codes", layout=layout, counts=overview.counts, codes=codes)
    entries = workspace.subquery("coding/coded_entries", layout=layout, codes=numbers)
    size = overview.baskets * strategy.BYTES_OF_BASKET + overview.entries * strategy.BYTES_OF_ENTRY
    parts = [{"part": part} for part in workspace.parts(size)]
    known = {
        "layout": layout,
        "entries": entries,
        "bounds": _key_bounds(workspace, layout, overview, len(parts)),
    }
    workspace = workspace.knowing(has_sizes=has_sizes)
    listed = workspace.gather("coding/listed", parts, keep_keys=has_ids, **known)
    if has_ids:
        packed = Packed(workspace.table("evidence/baskets.numbered", baskets=listed), is_merged=False)
    else:
        different = workspace.row("coding/probes.different_baskets", baskets=listed)["different"]
        if not (listed.rows and strategy.merges(listed.rows, different)):
            return Packed(listed, is_merged=False)
        parts = [{"part": part} for part in workspace.parts(size * different / listed.rows)]
        packed = Packed(workspace.gather("coding/merged", parts, baskets=listed), is_merged=True)
    workspace.drop(listed)
    return packed


def pool(coded: Coded, *, has_sizes: bool) -> Packed:
    """Every segment's baskets, with each item that has a code in any segment."""
    workspace = coded.workspace
    layout, overview = coded.layout, coded.overview
    codes = workspace.table("coding/pooled.codes", layout=layout, counts=overview.counts, names=coded.names)
    apart = pack(workspace, layout, overview, codes, has_ids=False, has_sizes=has_sizes)
    baskets = workspace.table("coding/pooled.baskets", baskets=apart.baskets, has_sizes=has_sizes)
    workspace.drop(codes, apart.baskets)
    return replace(apart, baskets=baskets)


def _counted_items(
    workspace: Workspace, codes: Sql, baskets: Table, *, is_merged: bool
) -> tuple[Table, Shape]:
    items = workspace.table("apriori/1_items", codes=codes, baskets=baskets, is_merged=is_merged)
    return items, Shape(**workspace.row("coding/shape", items=items))


def assign_codes(
    workspace: Workspace, layout: Layout, overview: Overview, options: MiningOptions, given: list[Name]
) -> Table:
    named = match(workspace, layout, overview.counts, given)
    known = {"layout": layout, "counts": overview.counts, "options": options, "named": named}
    roles = {name.role for name in given}
    return workspace.table("coding/codes", roles=roles, containing_leads=options.containing_leads, **known)


def code_baskets(
    workspace: Workspace, layout: Layout, overview: Overview, options: MiningOptions, given: list[Name]
) -> Coded:
    codes = assign_codes(workspace, layout, overview, options, given)
    bans = Bans(options.max_support_gap, options.one_per is not None, bool(options.taxonomy))
    ancestry = workspace.table("coding/ancestry", layout=layout) if bans.ancestors else None
    if bans.groups or bans.ancestors:
        codes = workspace.table("coding/bans", layout=layout, codes=codes, ancestry=ancestry)
    packed = pack(
        workspace, layout, overview, codes, has_ids=options.needs_ids, has_sizes=options.needs_sizes
    )
    baskets = packed.baskets
    items, shape = _counted_items(workspace, codes, baskets, is_merged=packed.is_merged)

    # An automatic threshold rises until the baskets are small enough.
    is_too_large = shape.longest > options.max_basket_size and not options.is_auto
    # Repeated lines can get rare items a code. That is harmless until they are many.
    if shape.infrequent_entries and (is_too_large or shape.infrequent_entries * 2 > shape.entries):
        workspace.drop(codes, baskets, items)
        counts = count_items(workspace, layout, overview.segments, exact=True)
        return code_baskets(
            workspace, layout, replace(overview, counts=counts, is_exact=True), options, given
        )
    if is_too_large:
        entries = workspace.subquery("coding/coded_entries", layout=layout, codes=codes)
        largest = workspace.row("coding/probes.largest_basket", layout=layout, entries=entries)
        is_every_item = options.count_floor == 1 and not options.support
        kind, advice = ("", "max_basket_size") if is_every_item else ("frequent ", "min_support or min_count")
        raise LimitError(
            f"basket {largest['basket']} has {largest['size']:,} {kind}items, over max_basket_size "
            f"({options.max_basket_size:,}); leave it out with where, or raise {advice}"
        )
    names = workspace.table(
        "coding/names", codes=codes, counts=overview.counts, has_labels="label" in layout.carried
    )
    known = (packed.is_merged, shape, bans, ancestry)
    return Coded(workspace, layout, overview, items, names, baskets, *known)


def with_codes(
    workspace: Workspace, layout: Layout, overview: Overview, codes: Table, *, has_ids: bool = False
) -> Coded:
    """Baskets under codes that the caller has chosen."""
    packed = pack(workspace, layout, overview, codes, has_ids=has_ids)
    items, shape = _counted_items(workspace, codes, packed.baskets, is_merged=packed.is_merged)
    return Coded(workspace, layout, overview, items, codes, packed.baskets, packed.is_merged, shape, Bans())
