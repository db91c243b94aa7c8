"""Refuses a run that would explode, with advice that works."""

from collections import Counter
from dataclasses import dataclass, field
from math import comb
from typing import NoReturn

from basketsql.core.coding import Coded
from basketsql.declarations import MULTIPLE_SUPPORTS, MiningOptions
from basketsql.errors import LimitError
from basketsql.workspace import Sql

# Intermediate tables may be this many times larger than the limit on the result.
SLACK = 5


@dataclass
class ItemsetBudget:
    """How many frequent itemsets of each length are known so far."""

    coded: Coded
    options: MiningOptions
    by_length: Counter[int] = field(default_factory=Counter)
    # Lengths up to this one are known in full.
    complete: int = 0

    def add_extras(self, length: int, extras: int, itemsets: int) -> None:
        # Past 64 extras the run is refused anyway, and the exact figure would be slow to work out.
        for added in range(1, min(extras, 64) + 1):
            self.by_length[length + added] += itemsets * comb(extras, added)

    def check(self, length: int, itemsets: Sql, pending: int = 0, *, weigh: str = "rows") -> None:
        if self.by_length.total() + pending > self.options.max_itemsets:
            self.refuse_itemsets(length, itemsets, weigh=weigh)

    def refuse_itemsets(self, length: int, itemsets: Sql, *, weigh: str = "rows") -> NoReturn:
        cause = (
            f"level {length} shows more than max_itemsets ({self.options.max_itemsets:,}) frequent itemsets"
        )
        self.refuse(cause, itemsets, weigh=weigh)

    def refuse(
        self, cause: str, itemsets: Sql, *, weigh: str = "rows", usual: str = "raise min_support or min_count"
    ) -> NoReturn:
        if not self.coded.layout.segments:
            raise LimitError(f"{cause}; {usual}{self._shorter(self.complete)}")
        # In a small segment a share is a basket or two, and one customer's weekly shop passes most counts.
        # A higher share or a slightly shorter max_length would only move the refusal to the next segment.
        is_fixed = self.options.given(*MULTIPLE_SUPPORTS, "class_support", "most_frequent")
        auto = "" if is_fixed else "set min_support to auto, which always fits, or "
        raise LimitError(
            f"{cause}, most of all in {self._busiest_segment(itemsets, weigh)}; "
            f"{auto}raise min_count{self._shorter(min(3, self.complete))}"
        )

    def _busiest_segment(self, itemsets: Sql, weigh: str) -> str:
        layout = self.coded.layout
        found = self.coded.workspace.row("levels/probes.busiest_segment", itemsets=itemsets, weigh=weigh)
        values = {name: found[f"segment_{n}"] for n, name in enumerate(layout.segment_names, 1)}
        named = ", ".join(f"{name}={'NULL' if value is None else value}" for name, value in values.items())
        return f"the segment {named}, where {found['lowest']:,} of {found['total']:,} baskets are enough"

    def _shorter(self, longest: int) -> str:
        """Offers the greatest max_length that is sure to stay within both limits."""
        itemsets = rules = fitting = 0
        for length in range(1, longest + 1):
            itemsets += self.by_length[length]
            rules += self.by_length[length] * (2**length - 2) * self.options.rules
            if itemsets <= self.options.max_itemsets and rules <= self.options.max_rules:
                fitting = length
        # One item makes no rule.
        return f", or set max_length to {fitting}" if fitting > self.options.rules else ""
