"""Gives every item a list: from its own baskets, then from its parents', then from the best sellers."""

import math
from dataclasses import replace

from basketsql.commands.related.loading import Sales
from basketsql.core import HeadRange, PairCounter, strategy, suffixes_of
from basketsql.workspace import Table

# A pair that was seen once is no evidence, and most pairs are of that kind.
_LEAST_COUNT = 2
# Codes start at 1, so this gives an empty source its empty tables.
_NO_HEADS = HeadRange(range(1), range(1), 0)


class Lists:
    def __init__(self, sales: Sales, top: int) -> None:
        self._coded, self._parents = sales.coded, sales.parents
        workspace = sales.coded.workspace.knowing(baskets=sales.coded.baskets, top=top)
        self._workspace = workspace.knowing(shares=workspace.table("related/shares"))

    def _own(self) -> Table:
        workspace, coded = self._workspace, self._coded
        seen_twice = replace(coded, shape=replace(coded.shape, min_count=_LEAST_COUNT))
        counter = PairCounter(seen_twice, is_weighted=True)
        candidates = None
        for span in counter.ranges(math.inf) or [_NO_HEADS]:
            counts = counter.count(span)
            candidates = workspace.extend(candidates, "related/own_lists.in_range", counts=counts)
            workspace.drop(counts)
        lists = workspace.table("related/own_lists.best", candidates=candidates)
        workspace.drop(candidates)
        return lists

    def _fill_from(self, parents: Table, level: int, lists: Table, short: Table) -> None:
        workspace, coded = self._workspace, self._coded
        # Each pair gives either of its items' parents a companion, but there are only so many to have.
        wanted = workspace.row("related/filling.wanted_parents", parents=parents, short=short)["parents"]
        groups = min(2 * coded.shape.pairs, wanted * coded.items.rows)
        parts = [{"part": part} for part in workspace.parts(groups * strategy.BYTES_OF_PAIR_GROUP)]
        known = {"parents": parents, "short": short}
        pooled = workspace.gather("related/filling.of_parents", parts, **known)
        workspace.extend(
            lists, "related/filling.from_parents", lists=lists, parent_lists=pooled, level=level, **known
        )
        workspace.drop(pooled)

    def _counts_of_filled(self, lists: Table) -> Table:
        workspace, coded = self._workspace, self._coded
        uncounted = workspace.table("related/filling.uncounted", lists=lists)
        suffixes = suffixes_of(coded)
        return workspace.table("related/filling.counts", suffixes=suffixes, uncounted=uncounted)

    def make(self) -> Table:
        """The result table `related`."""
        workspace, lists = self._workspace, self._own()
        for level, parents in enumerate([*self._parents.values(), None], 1):
            short = workspace.table("related/filling.short", lists=lists)
            if not short.rows:
                break
            if parents:
                self._fill_from(parents, level, lists, short)
            else:
                workspace.extend(lists, "related/filling.from_popular", lists=lists, short=short, level=level)
        return workspace.table(
            "related/results.related",
            lists=lists,
            counts=self._counts_of_filled(lists),
            bases=["item", *self._parents, "popular"],
        )
