"""How many baskets would hold an itemset, if its parts and the baskets' sizes explained it."""

from basketsql.core.answer import Answer
from basketsql.core.recounting import count_itemsets
from basketsql.workspace import Sql, Table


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
            sides = workspace.table("findings/candidates.sides", itemsets=itemsets)
            of_sides = count_itemsets(self._coded, sides, by_band=True)
            workspace.drop(sides)
            counts = workspace.table("lib/relations.together", tables=[counts, of_sides])
        known = {"itemsets": itemsets, "counts": counts, "bands": self._bands, "are_pairs": are_pairs}
        return workspace.table(
            "findings/tested", explanations=workspace.subquery("findings/explanations.by_splits", **known)
        )
