"""min_support="auto": the lowest count at which the answer stays within a budget.

The levels run from a low floor, and the count rises whenever what they have found would pass the budget.
"""

from contextlib import suppress
from dataclasses import replace

from basketsql.core import top
from basketsql.core.answer import Answer, answer_from
from basketsql.core.coding import Coded
from basketsql.core.levels import LevelLoop
from basketsql.declarations import AUTO_ITEMSETS, AUTO_SPLITS, MiningOptions
from basketsql.errors import LimitError
from basketsql.workspace import Table

# One level may pass the budget by this much before the count has risen.
_OVERSHOOT = 20


class _Budget:
    def __init__(self, coded: Coded, options: MiningOptions) -> None:
        self._workspace = coded.workspace
        self._items = coded.items
        self._most = {
            "most_itemsets": min(AUTO_ITEMSETS, options.max_itemsets),
            "most_splits": min(AUTO_SPLITS, options.max_rules) if options.rules else None,
        }
        self._levels: dict[int, Table] = {1: coded.items}
        self.min_count = coded.shape.min_count or options.count_floor
        self._raise()

    def _raise(self) -> None:
        over = self._workspace.row("top/probes.over_budget", levels=self._levels, **self._most)["count"]
        self.min_count = max(self.min_count, (over or 0) + 1)

    def bars(self) -> Table:
        return self._workspace.table("top/search.floors", items=self._items, least=self.min_count)

    def start_higher(self) -> None:
        self.min_count *= 2
        self._levels = {1: self._items}

    def __call__(self, k: int, level: Table) -> Table:
        if k > 1:
            self._levels[k] = level
            self._raise()
            self._levels[k] = self._workspace.table("top/raised", k=k, level=level, bars=self.bars())
            self._workspace.drop(level)
            return self._levels[k]
        return level


def search(whole: Coded, options: MiningOptions) -> Answer:
    workspace = whole.workspace
    budget, before = _Budget(whole, options), workspace.tables()
    trial = replace(options, max_itemsets=_OVERSHOOT * AUTO_ITEMSETS)
    while True:
        coded = top.narrowed(whole, budget.bars(), options)
        if coded.shape.longest <= options.max_basket_size:
            with suppress(LimitError):
                frequent = LevelLoop(coded, trial, narrow=budget).run()
                break
        workspace.drop_all(keep=before)
        budget.start_higher()
    bars = budget.bars()
    itemsets = workspace.subquery("top/search.reaching", table=frequent.itemsets, bars=bars)
    answer = answer_from(coded, replace(frequent, itemsets=itemsets), options)
    return top.cut(whole, answer, bars, budget.min_count)
