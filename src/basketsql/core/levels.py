"""Apriori's loop: join, prune and count, one level at a time.

It knows only the order of the codes, each head's minimum count, and the bans on pairs. Every variant is
an encoding of those, made in coding/codes.sql.
"""

import logging
import time
from dataclasses import dataclass
from typing import Any

from basketsql.core import strategy
from basketsql.core.bitmaps import Bitmaps, FirstBitmaps
from basketsql.core.coding import Coded
from basketsql.core.limits import SLACK, ItemsetBudget
from basketsql.core.packing import pack_bitmaps
from basketsql.core.pairs import PairCounter
from basketsql.declarations import MiningOptions
from basketsql.workspace import Part, Sql, Table, log, parts_of

# How far ahead a level looks for an explosion.
_MOST_ADDED = 16


@dataclass(frozen=True)
class Frequent:
    # (segment, codes, count).
    itemsets: Sql
    # The same in two parts, before extras are put back.
    plain: Sql
    with_extras: Sql | None
    budget: ItemsetBudget
    levels: list[dict[str, Any]]
    strategies: list[str]
    bitmaps: FirstBitmaps | None


def level_figures(
    k: int, candidates: int, frequent: int, seconds: float, log_level: int = logging.INFO
) -> dict[str, Any]:
    """A finished level, for the log and the summary."""
    log.log(log_level, f"level {k}: {frequent:,} frequent of {candidates:,} candidates ({seconds:.2f} s)")
    return {"length": k, "candidates": candidates, "frequent": frequent, "seconds": round(seconds, 3)}


class Narrowing:
    """Lets a search raise the minimum count while the levels run."""

    # Nothing under this count matters any more.
    least = 0

    def see_pairs(self, counts: Table) -> None:
        """The pairs that are counted so far. Those of the commonest items come first."""

    def __call__(self, k: int, level: Table, candidates: int) -> Table:
        """The part of a finished level that is to be kept."""
        return level


class LevelLoop:
    def __init__(
        self, coded: Coded, options: MiningOptions, *, narrow: Narrowing | None = None, is_quiet: bool = False
    ) -> None:
        self._narrow = narrow
        self._log_level = logging.DEBUG if is_quiet else logging.INFO
        self._workspace = coded.workspace.knowing(heads_differ=options.heads_differ)
        self._coded = coded
        self._options = options
        self._budget = ItemsetBudget(coded, options)
        self._is_shared = strategy.shares_bitmaps(coded.shape)
        self._sets_aside = False
        self._strategies = ["merged baskets"] if coded.is_merged else []
        self._bitmaps: Bitmaps | None = None
        self._kept: FirstBitmaps | None = None
        # Finished levels: as they were counted, or with their extras.
        self._plain: dict[int, Table] = {}
        self._with_extras: list[Table] = []
        self._figures: list[dict[str, Any]] = []
        self._clock = time.perf_counter()

    def run(self) -> Frequent:
        workspace, shape = self._workspace, self._coded.shape
        level = workspace.table("levels/first")
        level = self._narrow(1, level, level.rows) if self._narrow else level
        self._count_level(1, level, self._coded.overview.items, shape.heads)
        k, joined = 1, shape.possible_pairs if shape.pairs else 0
        while joined and k != self._options.max_length:
            k += 1
            following: Table | None
            if k == 2 and not self._is_shared:
                candidates, following = shape.possible_pairs, self._pairs(level)
            else:
                candidates, following = self._next(k, level, joined)
            if following is None:
                break
            following = self._narrow(k, following, candidates) if self._narrow else following
            ahead = workspace.row("levels/probes.size_of_join", level=following)
            self._finish(k - 1, level, following if ahead["implied"] else None)
            self._count_level(k, following, candidates, following.rows - ahead["implied"])
            level, joined = following, ahead["joined"]
        self._finish(len(self._figures), level, None)
        self._use(None)
        return self._frequent()

    def _pairs(self, items: Table) -> Table:
        workspace, coded = self._workspace, self._coded
        self._consider_setting_aside(coded.shape.possible_pairs)
        counts, counter, narrow = None, PairCounter(coded), self._narrow or Narrowing()
        for span in reversed(counter.ranges(SLACK * self._options.max_itemsets)):
            if counts and span.commonest < narrow.least:
                continue
            counts = counter.count(span, counts, narrow.least)
            narrow.see_pairs(counts)
            segments = workspace.subquery("levels/probes.segments_of", candidates=counts, level=items)
            self._budget.check(2, segments, pending=counts.rows)
        self._strategies += counter.strategies
        kept = (
            workspace.subquery("levels/probes.at_least", counts=counts, least=narrow.least)
            if narrow.least
            else counts
        )
        level = workspace.table(
            "apriori/5_frequent", k=2, level=items, counts=kept, offset=0, set_aside=self._sets_aside
        )
        workspace.drop(counts)
        return level

    def _next(self, k: int, level: Table, joined: int) -> tuple[int, Table | None]:
        """How many candidates level k has, and those that are frequent."""
        workspace = self._workspace
        if k > 2 and joined > self._options.max_itemsets // 100 and not (self._coded.bans or self._narrow):
            self._refuse_sure_explosion(k, level)
        candidates = self._candidates(k, level, joined)
        if not candidates.rows:
            workspace.drop(candidates)
            return 0, None
        self._consider_setting_aside(candidates.rows)
        parents = workspace.subquery("levels/probes.parents", level=level, candidates=candidates)
        bitmaps = self._bitmaps.of_children(parents) if self._bitmaps else self._first_bitmaps(level, parents)
        self._use(bitmaps)
        following = None
        for part in self._parts(candidates.rows):
            counts, stored = bitmaps.count(candidates, part)
            known = {
                "counts": counts,
                "offset": following.rows if following else 0,
                "set_aside": self._sets_aside,
            }
            following = workspace.extend(following, "apriori/5_frequent", k=k, level=level, **known)
            workspace.drop(stored)
            self._budget.check(k, following, pending=following.rows)
        workspace.drop(candidates)
        return candidates.rows, following

    def _first_bitmaps(self, level: Table, parents: Sql) -> Bitmaps:
        """Findings and evidence would pack the baskets again, so these are made to serve them too."""
        marks = {"has_ids": self._options.needs_ids, "has_bands": self._options.needs_sizes}
        if not any(marks.values()):
            return pack_bitmaps(self._coded, None if self._is_shared else parents, shortest_tail=2, **marks)
        self._kept = pack_bitmaps(self._coded, None if self._is_shared else level, shortest_tail=1, **marks)
        return self._kept

    def _use(self, bitmaps: Bitmaps | None) -> None:
        if self._bitmaps and self._bitmaps is not self._kept:
            self._bitmaps.drop()
        self._bitmaps = bitmaps

    def _parts(self, rows: int) -> list[Part]:
        return parts_of(
            rows, min(strategy.JOINED_IN_PART, self._workspace.room / strategy.BYTES_OF_PAIR_GROUP)
        )

    def _candidates(self, k: int, level: Table, joined: int) -> Table:
        workspace, limit = self._workspace, self._options.max_itemsets
        candidates = None
        for part in self._parts(joined):
            candidates = workspace.extend(candidates, "apriori/3_candidates", k=k, level=level, part=part)
            if k > 2 and candidates.rows > SLACK * limit:
                cause = f"level {k} has more than {SLACK * limit:,} candidates, {SLACK} times max_itemsets"
                self._budget.refuse(
                    cause, workspace.subquery("levels/probes.segments_of", candidates=candidates, level=level)
                )
        assert candidates is not None
        return candidates

    def _consider_setting_aside(self, candidates: int) -> None:
        every_combination_counts = not (self._coded.bans or self._narrow or self._options.max_length)
        # Once on it stays on: the prune relies on a subset's extras being its supersets' too.
        self._sets_aside |= every_combination_counts and strategy.sets_extras_aside(candidates)

    def _refuse_sure_explosion(self, k: int, level: Table) -> None:
        added = min(_MOST_ADDED, (self._options.max_length or k + _MOST_ADDED) - k + 2)
        sure = self._workspace.table("levels/sure_itemsets", level=level, added=added)
        if (
            self._workspace.row("levels/probes.sure_total", sure=sure)["itemsets"]
            > self._options.max_itemsets
        ):
            self._budget.refuse_itemsets(k - 1, sure, weigh="itemsets")
        self._workspace.drop(sure)

    def _count_level(self, k: int, level: Table, candidates: int, frequent: int) -> None:
        self._budget.by_length[k] += frequent
        self._budget.complete = k
        self._budget.check(k, level)
        started, self._clock = self._clock, time.perf_counter()
        seconds = self._clock - started
        self._figures.append(
            level_figures(k, candidates, self._budget.by_length[k], seconds, self._log_level)
        )

    def _finish(self, k: int, level: Table, with_implied: Table | None) -> None:
        """Keep a level for the answer, now that its extras are known."""
        above = self._with_extras[-1] if self._with_extras else None
        if not (above or with_implied):
            self._plain[k] = level
            return
        extras = self._workspace.table("levels/extras", k=k, level=level, next=with_implied, above=above)
        self._with_extras.append(extras)
        self._workspace.drop(level)
        for group in self._workspace.rows("levels/probes.extra_counts", extras=extras):
            self._budget.add_extras(k, **group)
        self._budget.check(k + 1, extras, weigh="extras")

    def _frequent(self) -> Frequent:
        by_length = self._budget.by_length
        # Longer itemsets came from extras alone, with nothing to count.
        for length in range(len(self._figures) + 1, max(by_length) + 1):
            self._figures.append(
                {"length": length, "candidates": 0, "frequent": by_length[length], "seconds": 0.0}
            )
        self._budget.complete = len(self._figures)
        strategies = [*self._strategies, "shared bitmaps" if self._is_shared else "projected bitmaps"]
        strategies += ["extras set aside"] if self._with_extras else []
        subquery = self._workspace.subquery
        plain = subquery("levels/without_extras", levels=self._plain)
        with_extras = (
            subquery("lib/relations.together", tables=self._with_extras) if self._with_extras else None
        )
        itemsets = (
            subquery("levels/with_extras", plain=plain, with_extras=with_extras) if with_extras else plain
        )
        return Frequent(itemsets, plain, with_extras, self._budget, self._figures, strategies, self._kept)
