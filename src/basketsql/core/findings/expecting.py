"""How many baskets would hold an itemset, if its parts and the baskets' sizes explained it."""

from basketsql.core import strategy
from basketsql.core.answer import Answer
from basketsql.core.bitmaps import count_itemsets
from basketsql.core.coding import Coded
from basketsql.workspace import Sql, Table


def count_in_bands(whole: Coded, sides: Table, bands: Sql, *, shortest: int) -> Sql:
    """Counts any itemsets in each band. Unless they may be single items, each is a part of a longer one."""
    stride = max(whole.overview.counts.rows, whole.overview.segments.rows) + 1
    first_band = 1 if shortest == 1 else shortest + 1
    workspace = whole.workspace.knowing(sides=sides, bands=bands, stride=stride, first_band=first_band)
    size = whole.baskets.rows * strategy.BYTES_OF_BASKET + whole.shape.entries * strategy.BYTES_OF_ENTRY
    parts = ({"part": part} for part in workspace.slices(whole.baskets, workspace.parts(size)))
    baskets = workspace.gather("findings/recount.baskets", parts, baskets=whole.baskets, shortest=shortest)
    codes = workspace.table("findings/recount.codes")
    banded = whole.recoded(codes, baskets)
    wanted = workspace.table("findings/recount.wanted")
    counts = count_itemsets(banded, wanted)
    workspace.drop(baskets, codes, banded.items)
    return workspace.subquery("findings/recount.counts", wanted=wanted, counts=counts)


class Explainer:
    def __init__(self, answer: Answer) -> None:
        self._coded, has_sizes = answer.coded, answer.options.needs_sizes
        self._workspace = workspace = answer.workspace.knowing(baskets=self._coded.baskets)
        self._bands = workspace.table("findings/bands.totals", has_sizes=has_sizes)
        self._has_one_band = not has_sizes or (self._bands.rows == self._coded.overview.segments.rows == 1)
        if self._has_one_band:
            self._counts = workspace.subquery("findings/bands.counts_in_one", bands=self._bands)
        else:
            self._counts = workspace.table("findings/bands.item_counts")

    def test(self, itemsets: Sql, *, are_pairs: bool) -> Table:
        workspace, counts = self._workspace, self._counts
        if not (are_pairs or self._has_one_band):
            sides = workspace.table("findings/recount.sides", itemsets=itemsets)
            of_sides = count_in_bands(self._coded, sides, self._bands, shortest=2)
            workspace.drop(sides)
            counts = workspace.table("lib/relations.together", tables=[counts, of_sides])
        known = {"itemsets": itemsets, "counts": counts, "bands": self._bands, "are_pairs": are_pairs}
        return workspace.table(
            "findings/tested", explanations=workspace.subquery("findings/explanations.by_splits", **known)
        )
