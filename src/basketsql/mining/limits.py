"""Refuses a run that would explode, with advice that works."""

from collections import Counter
from dataclasses import dataclass, field
from math import comb
from typing import NoReturn

from basketsql.errors import LimitError
from basketsql.mining.coding import Coded
from basketsql.options.mining import MineOptions
from basketsql.runs.workspace import Workspace
from basketsql.sqlgen.fragments import Sql

# Intermediate tables may be this many times larger than the limit on the result.
SLACK = 5


def in_segment(workspace: Workspace, coded: Coded, itemsets: Sql, *, weigh: str = "rows") -> str:
    """The end of a message: which segment has the most rows of a table."""
    if not coded.layout.segments:
        return ""
    rows = workspace.rows(
        "levels/probes.busiest_segment",
        layout=coded.layout,
        segments=coded.overview.segments,
        itemsets=itemsets,
        weigh=weigh,
    )
    values = ("NULL" if value is None else value for value in rows[0].values())
    return ", most of all in the segment " + ", ".join(
        map("=".join, zip(coded.layout.segment_names, values, strict=True))
    )


@dataclass
class ItemsetBudget:
    """How many frequent itemsets of each length are known so far."""

    workspace: Workspace
    coded: Coded
    options: MineOptions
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

    def refuse(self, cause: str, itemsets: Sql, *, weigh: str = "rows") -> NoReturn:
        where = in_segment(self.workspace, self.coded, itemsets, weigh=weigh)
        raise LimitError(f"{cause}{where}; raise min_support or min_count{self.shorter()}")

    def shorter(self) -> str:
        """Offers the greatest max_length that is sure to stay within both limits."""
        itemsets = rules = fitting = 0
        for length in range(1, self.complete + 1):
            itemsets += self.by_length[length]
            rules += self.by_length[length] * (2**length - 2) * self.options.rules
            if itemsets <= self.options.max_itemsets and rules <= self.options.max_rules:
                fitting = length
        return f", or set max_length to {fitting}" if fitting else ""
