"""`most_frequent`: finds the count that gives K answers while it mines.

A round keeps each segment's n most frequent itemsets, and its bar rises as the levels find better ones.
If those give too few answers, the next round keeps more.
"""

import math
from dataclasses import replace

from basketsql.core.answer import Answer, answer_from
from basketsql.core.coding import Coded
from basketsql.core.levels import Frequent, LevelLoop, Narrowing
from basketsql.declarations import MiningOptions
from basketsql.workspace import Table, Workspace

# A long itemset gives hundreds of rules, so a first round that is too deep could pass max_rules needlessly.
_RULES_OF_AN_ITEMSET = 500
_FASTEST_GROWTH = 8


def narrowed(whole: Coded, bars: Table, options: MiningOptions, commonest: int | None = None) -> Coded:
    """The baskets with only the items that reach their segment's bar."""
    workspace = whole.workspace
    codes = workspace.table("top/codes", bars=bars, commonest=commonest)
    kept = {"has_ids": options.needs_ids, "has_sizes": options.needs_sizes}
    baskets = workspace.table("top/baskets", baskets=whole.baskets, codes=codes, **kept)
    return whole.recoded(codes, baskets)


def recounted(whole: Coded, answer: Answer) -> Answer:
    """With the levels' figures as they are under the final bars."""
    rows = whole.workspace.rows("top/probes.by_length", found=answer.found)
    lengths = {row["length"]: row["itemsets"] for row in rows}
    levels = [{**level, "frequent": lengths.get(level["length"], 0)} for level in answer.frequent.levels]
    whole = replace(whole, bitmaps=answer.coded.bitmaps)
    return replace(answer, coded=whole, frequent=replace(answer.frequent, levels=levels))


class _RisingBar(Narrowing):
    def __init__(self, workspace: Workspace, bars: Table, n: int, shortest: int) -> None:
        self.bars = bars
        self._workspace = workspace
        self._n = n
        self._shortest = shortest
        self._levels: list[Table] = []

    def __call__(self, k: int, level: Table, candidates: int) -> Table:
        workspace = self._workspace
        if k < self._shortest:
            return level
        tables = [*self._levels, level]
        self.bars = workspace.table("top/bars", bars=self.bars, tables=tables, are_levels=True, n=self._n)
        if k > 1:
            unraised, level = level, workspace.table("top/raised", k=k, level=level, bars=self.bars)
            workspace.drop(unraised)
        self._levels.append(level)
        return level


class TopSearch:
    def __init__(self, coded: Coded, options: MiningOptions, k: int) -> None:
        self._workspace = coded.workspace
        self._coded = coded
        self._options = options
        self._k = k

    def run(self) -> Answer:
        workspace, options = self._workspace, self._options
        floors = workspace.table("top/search.floors")
        before = workspace.tables()
        n = min(2 * self._k, options.max_rules // _RULES_OF_AN_ITEMSET + 1) if options.rules else self._k
        while True:
            coded, frequent, searched = self._levels(self._probe(floors, n), n, options)
            itemsets = workspace.subquery("top/search.reaching", table=frequent.itemsets, bars=searched)
            answer = answer_from(coded, replace(frequent, itemsets=itemsets), options)
            ranked = answer.rules if options.rules else answer.found
            cuts = workspace.table("top/bars", bars=floors, tables=[ranked], are_levels=False, n=self._k)
            floors = workspace.table("top/search.progress", floors=floors, searched=searched, cuts=cuts)
            short = workspace.row("top/probes.shortfall", bars=floors, ranked=ranked)
            if not short["unsettled"]:
                found, rules = (
                    workspace.table("top/search.reaching", table=each, bars=floors)
                    for each in (answer.found, answer.rules)
                )
                return recounted(
                    self._coded, replace(answer, found=found, rules=rules, min_count=short["min_count"])
                )
            workspace.drop_all(keep=[*before, floors])
            n = math.ceil(n * min(_FASTEST_GROWTH, max(2, 1.2 * self._k / (short["answers"] + 1))))

    def _probe(self, floors: Table, n: int) -> Table:
        """A first bar, from the pairs of a few common items, so that rare items are never paired."""
        commonest = 2 * math.isqrt(n) + 8
        pairs_only = replace(self._options, max_length=min(2, self._options.max_length or 2))
        while commonest < self._coded.items.rows:
            bars = self._levels(floors, n, pairs_only, commonest)[2]
            if bars is floors or not self._unreached(bars, commonest):
                return bars
            commonest *= 3
        return floors

    def _unreached(self, bars: Table, commonest: int) -> bool:
        return bool(self._workspace.row("top/probes.unreached", bars=bars, commonest=commonest)["segments"])

    def _levels(
        self, bars: Table, n: int, options: MiningOptions, commonest: int | None = None
    ) -> tuple[Coded, Frequent, Table]:
        coded = narrowed(self._coded, bars, options, commonest)
        bar = _RisingBar(self._workspace, bars, n, shortest=2 if options.rules else 1)
        frequent = LevelLoop(coded, options, narrow=bar, is_quiet=commonest is not None).run()
        return coded, frequent, bar.bars
