"""How many baskets would hold an itemset, if its parts and the baskets' sizes explained it."""

from basketsql.core import strategy
from basketsql.core.bitmaps import count_itemsets
from basketsql.core.coding import Coded
from basketsql.core.lattice import Lattice
from basketsql.workspace import Sql, Table, Workspace


def count_in_bands(workspace: Workspace, whole: Coded, sides: Table, bands: Sql, *, shortest: int) -> Sql:
    """Counts any itemsets in each band. Unless they may be single items, each is a part of a longer one."""
    known = {"sides": sides, "stride": max(whole.overview.counts.rows, whole.overview.segments.rows) + 1}
    floor = {"first_band": 1 if shortest == 1 else shortest + 1}
    size = whole.baskets.rows * strategy.BYTES_OF_BASKET + whole.shape.entries * strategy.BYTES_OF_ENTRY
    parts = ({"part": part} for part in workspace.slices(whole.baskets, workspace.parts(size)))
    baskets = workspace.gather(
        "findings/recount.baskets", parts, baskets=whole.baskets, shortest=shortest, **known, **floor
    )
    codes = workspace.table("findings/recount.codes", bands=bands, **known)
    banded = whole.recoded(workspace, codes, baskets)
    wanted = workspace.table("findings/recount.wanted", bands=bands, **known, **floor)
    counts = count_itemsets(workspace, banded, wanted)
    workspace.drop(baskets, codes, banded.items)
    return workspace.subquery("findings/recount.counts", wanted=wanted, counts=counts)


class Explainer:
    def __init__(self, workspace: Workspace, coded: Coded, lattice: Lattice, *, has_sizes: bool) -> None:
        self._workspace = workspace
        self._coded = coded
        self._lattice = {"lattice": lattice.table, "salt": lattice.salt}
        segments, baskets = coded.overview.segments, coded.baskets
        self._bands = workspace.table(
            "findings/bands.totals",
            baskets=baskets,
            segments=segments,
            has_sizes=has_sizes,
            is_merged=coded.is_merged,
        )
        self._has_one_band = not has_sizes or (self._bands.rows == segments.rows == 1)
        self._counts = (
            workspace.subquery("findings/bands.counts_in_one", lattice=lattice.table, bands=self._bands)
            if self._has_one_band
            else workspace.table(
                "findings/bands.item_counts", baskets=baskets, is_merged=coded.is_merged, salt=lattice.salt
            )
        )

    def test_pairs(self, pairs: Sql) -> Table:
        return self._test(pairs, self._counts)

    def test_longer(self, itemsets: Table) -> Table:
        if self._has_one_band:
            return self._test(itemsets, self._counts)
        return self._test(
            itemsets,
            self._workspace.table(
                "lib/relations.together", tables=[self._counts, self._side_counts(itemsets)]
            ),
        )

    def _test(self, itemsets: Sql, counts: Sql) -> Table:
        known = {
            "counts": counts,
            "bands": self._bands,
            "segments": self._coded.overview.segments,
            **self._lattice,
        }
        explanations = self._workspace.subquery("findings/explanations.by_splits", itemsets=itemsets, **known)
        return self._workspace.table("findings/tested", explanations=explanations)

    def _side_counts(self, itemsets: Table) -> Sql:
        workspace = self._workspace
        sides = workspace.table("findings/recount.sides", itemsets=itemsets, **self._lattice)
        counts = count_in_bands(workspace, self._coded, sides, self._bands, shortest=2)
        workspace.drop(sides)
        return counts
