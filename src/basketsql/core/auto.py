"""min_support="auto": the lowest threshold at which the run stays within a budget.

The levels run once, from a low floor. Each raises the threshold for those after it, before they are counted.
"""

import math
from dataclasses import replace
from fractions import Fraction

from basketsql.core import strategy, top
from basketsql.core.answer import Answer, answer_from
from basketsql.core.coding import Coded
from basketsql.core.levels import LevelLoop, Narrowing
from basketsql.core.overview import Overview
from basketsql.declarations import MiningOptions
from basketsql.workspace import Sql, Table

MOST_ITEMSETS = 100_000
# Ways to split an itemset into a rule.
MOST_SPLITS = 1_000_000
# Rows of one level's self-join: what is always affordable, and what never is.
_FEW_JOINED, _MOST_JOINED = 250_000, 1_000_000
# Pairs that are rarer than one basket in this many cost too much to count.
_RAREST = 50_000


def floor(overview: Overview, options: MiningOptions) -> int:
    """The count to start from. With `by`, larger segments start higher, by their share."""
    baskets = overview.smallest_segment if options.by else overview.baskets
    return max(options.count_floor, math.ceil(baskets / _RAREST))


class _Budget(Narrowing):
    def __init__(self, coded: Coded, options: MiningOptions) -> None:
        self._coded, self._options = coded, options
        self._most = {"itemsets": min(MOST_ITEMSETS, options.max_itemsets), "joined": _FEW_JOINED}
        self._most |= {"splits": min(MOST_SPLITS, options.max_rules)} if options.rules else {}
        self._workspace = coded.workspace.knowing(most=self._most, has_segments=bool(options.by))
        self._levels: dict[int, Sql] = {}
        self._rows: dict[int, int] = {}
        self.least = floor(coded.overview, options)
        self.share = Fraction(1, _RAREST) if options.by else None
        self._see(1, self._workspace.subquery("top/budget.singles"), coded.items.rows)
        # The thresholds that the last level has.
        self._applied: tuple[int, Fraction | None] | None = None

    def bars(self) -> Table:
        return self._workspace.table("top/search.floors", least=self.least, share=self.share)

    def _see(self, k: int, level: Sql, rows: int, *, looks_ahead: bool = True) -> None:
        options, self._levels[k], self._rows[k] = self._options, level, rows
        splits = sum(size * 2**length for length, size in self._rows.items())
        bounds = {"itemsets": sum(self._rows.values()), "splits": splits, "joined": rows**2 // 2}
        # A small run is spared the question.
        if all(2 * bounds[name] <= most for name, most in self._most.items()):
            return
        # Pairs come straight from the baskets, with no join, unless the data is dense.
        is_joined = k != options.max_length and (k > 1 or strategy.shares_bitmaps(self._coded.shape))
        is_sure = not (options.max_length or self._coded.bans or (k == 1 and options.heads_differ))
        known = {"is_joined": looks_ahead and is_joined, "is_sure": looks_ahead and is_sure}
        passed = self._workspace.row("top/budget.passed", levels=self._levels, least=self.least, **known)
        self.least = max(self.least, passed["count"] + 1)
        self.share = self.share and max(self.share, Fraction(passed["millionths"] + 1, 10**6))

    def see_pairs(self, counts: Table) -> None:
        # Looking ahead would sort them, so it waits until most are ruled out.
        self._see(
            2, self._workspace.subquery("top/budget.pairs", counts=counts), counts.rows, looks_ahead=False
        )

    def __call__(self, k: int, level: Table, candidates: int) -> Table:
        if k == 1:
            self._applied = self.least, self.share
            return level
        # A join is worth counting only while its frequent share, taken to be this level's, fits the budget.
        self._most["joined"] = min(
            max(MOST_ITEMSETS * candidates // (level.rows + 1), _FEW_JOINED), _MOST_JOINED
        )
        self._see(k, level, level.rows)
        if self._applied == (self.least, self.share):
            return level
        self._applied = self.least, self.share
        self._levels[k] = raised = self._workspace.table("top/raised", k=k, level=level, bars=self.bars())
        self._workspace.drop(level)
        return raised


def search(whole: Coded, options: MiningOptions) -> Answer:
    workspace, budget, coded = whole.workspace, _Budget(whole, options), whole
    if options.by or budget.least > (whole.shape.min_count or budget.least):
        coded = top.narrowed(whole, budget.bars(), options)
    while coded.shape.longest > options.max_basket_size:
        workspace.drop(None if coded is whole else coded.baskets)
        budget.least *= 2
        coded = top.narrowed(whole, budget.bars(), options)
    # A level may pass the limit before the threshold has risen, though never by more than its join.
    frequent = LevelLoop(coded, replace(options, max_itemsets=2**50), narrow=budget).run()
    itemsets = workspace.subquery("top/search.reaching", table=frequent.itemsets, bars=budget.bars())
    answer = answer_from(coded, replace(frequent, itemsets=itemsets), options)
    return replace(top.recounted(whole, answer), min_count=budget.least, min_support=budget.share)
