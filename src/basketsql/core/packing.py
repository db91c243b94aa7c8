"""Packs the baskets into bitmaps."""

from basketsql.core import strategy
from basketsql.core.bitmaps import FirstBitmaps
from basketsql.core.coding import Coded
from basketsql.workspace import Part, Sql, Table, Workspace, parts_of

# Enough for a basket of any size; see band in sql/lib/itemsets.sql.
_MOST_BANDS = 120


def _positions(workspace: Workspace, heads: Table | None, part: Part, shortest_tail: int) -> tuple[Sql, Sql]:
    """A slice's positions, and the same with their tails."""
    known, by_lists = workspace.known, bool(heads) and workspace.dialect.numbers_by_lists
    baskets = workspace.subquery("bitmaps/slice", part=part, by_row=by_lists)
    tails = {"heads": heads, "shortest_tail": shortest_tail + known["has_bands"]}
    suffixes = (
        workspace.subquery("bitmaps/suffixes", baskets=baskets, has_ids=by_lists or known["has_ids"], **tails)
        if heads
        else workspace.subquery("bitmaps/numbering.whole_baskets", baskets=baskets)
    )
    if by_lists:
        numbered = workspace.table("bitmaps/numbering.head_positions", suffixes=suffixes)
        return numbered, workspace.subquery(
            "bitmaps/numbering.with_tails", positions=numbered, baskets=baskets
        )
    # With ids they are read twice, and two evaluations may number them differently.
    make = workspace.table if known["has_ids"] else workspace.subquery
    positions = make("bitmaps/numbering.sorted_head_positions", suffixes=suffixes)
    return positions, positions


def _slices(coded: Coded, heads: Table | None) -> list[Part]:
    workspace, shape = coded.workspace, coded.shape
    if not heads:
        return workspace.slices(coded.baskets, workspace.parts(shape.entries * strategy.BYTES_OF_ENTRY))
    size = shape.entries * strategy.BYTES_OF_SUFFIX + shape.pairs * strategy.BYTES_OF_TAIL_ITEM
    in_cache = parts_of(shape.entries, strategy.entries_in_slice(heads.rows))
    return workspace.slices(coded.baskets, max(workspace.parts(size), in_cache, key=len))


def pack_bitmaps(
    coded: Coded, pairs: Sql | None, *, has_ids: bool, has_bands: bool, shortest_tail: int = 1
) -> FirstBitmaps:
    """For each pair, a bitmap over only those baskets that hold its head, and `shortest_tail` later items.

    With no pairs they are shared: for each item, a bitmap over all the baskets of its segment.
    """
    workspace = coded.workspace.knowing(baskets=coded.baskets, has_ids=has_ids, has_bands=has_bands)
    highest = coded.shape.highest
    workspace = workspace.knowing(hands=1, highest=highest, last_code=highest + _MOST_BANDS * has_bands)
    parts = workspace.table(
        "bitmaps/parts.listed", parts=pairs or workspace.subquery("bitmaps/parts.of_items")
    )
    heads = workspace.table("bitmaps/probes.heads_of", parts=parts) if pairs else None
    slices = _slices(coded, heads)
    typical = workspace.row("bitmaps/probes.typical_length", heads=heads)["words"] or 0
    workspace = workspace.knowing(
        words=strategy.words_in_row(typical / len(slices), workspace.dialect.widest_row)
    )
    table = bit_baskets = None
    for part in slices:
        positions, with_tails = _positions(workspace, heads, part, shortest_tail)
        held = workspace.subquery("bitmaps/numbering.pairs_held", positions=with_tails, needed=parts)
        table = workspace.extend(table, "bitmaps/packed", held=held, part=part)
        if has_ids:
            bit_baskets = workspace.extend(
                bit_baskets, "bitmaps/numbering.bit_baskets", positions=positions, part=part
            )
        workspace.drop(positions)
    workspace.drop(heads)
    assert table is not None
    return FirstBitmaps(workspace, table, parts, not pairs, bit_baskets)
