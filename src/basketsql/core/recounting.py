"""Counts any table of itemsets (id, sorted codes), frequent or not, or finds the baskets that hold them."""

from collections.abc import Iterator
from contextlib import contextmanager

from basketsql.core import strategy
from basketsql.core.bitmaps import FirstBitmaps
from basketsql.core.coding import Coded
from basketsql.core.packing import pack_bitmaps
from basketsql.workspace import Table


@contextmanager
def bitmaps_for(
    coded: Coded, itemsets: Table, *, has_ids: bool = False, has_bands: bool = False
) -> Iterator[FirstBitmaps]:
    """Those that the levels left, if they will do. Else the baskets are read again."""
    workspace, left = coded.workspace.knowing(itemsets=itemsets), coded.bitmaps
    if left and not workspace.rows("bitmaps/parts.lacking", parts=left.parts, is_shared=left.is_shared):
        yield left
        return
    is_shared = strategy.shares_bitmaps_for(coded.shape, itemsets.rows)
    pairs = None if is_shared else workspace.subquery("bitmaps/parts.of_itemsets")
    packed = pack_bitmaps(coded, pairs, has_ids=has_ids, has_bands=has_bands)
    yield packed
    packed.drop()


def combined(
    bitmaps: FirstBitmaps, step: str, itemsets: Table, into: Table | None = None, **reads: object
) -> Table | None:
    """Run a step once for each number of parts that the itemsets of several items have."""
    workspace = bitmaps.workspace.knowing(bitmaps=bitmaps.table, parts=bitmaps.parts, **reads)
    wanted = workspace.table("bitmaps/parts.wanted", itemsets=itemsets, is_shared=bitmaps.is_shared)
    for each in workspace.rows("bitmaps/parts.lengths", wanted=wanted):
        into = workspace.extend(into, step, wanted=wanted, **each)
    workspace.drop(wanted)
    return into


def count_itemsets(coded: Coded, itemsets: Table, *, by_band: bool = False) -> Table:
    """One that never occurs gets a 0, or no row."""
    known = {"itemsets": itemsets, "baskets": coded.baskets, "has_bands": by_band}
    counts = coded.workspace.table("bitmaps/counts.of_single_items", **known)
    if itemsets.rows and (by_band or counts.rows < itemsets.rows):
        with bitmaps_for(coded, itemsets, has_bands=by_band) as bitmaps:
            combined(bitmaps, "bitmaps/any_counts", itemsets, counts, has_bands=by_band)
    return counts
