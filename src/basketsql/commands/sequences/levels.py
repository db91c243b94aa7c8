"""AprioriAll's loop, with GSP's time limits: join, prune and count, one item longer at a time."""

import time
from collections.abc import Iterator
from typing import Any, NoReturn

from basketsql.commands.sequences import SequenceOptions
from basketsql.commands.sequences.loading import Timelines
from basketsql.commands.sequences.lookahead import Lookahead, customers_to_follow
from basketsql.core import SLACK, level_figures
from basketsql.errors import LimitError
from basketsql.workspace import Table, Workspace

# A supporter costs about as many steps as a customer has purchases.
_STEPS_IN_BATCH = 20_000_000
# Each batch reads all the purchases again, so batches must grow with them, or the time would be quadratic.
_STEPS_OF_A_READ = 20
_BYTES_OF_STEP = 20
# A level may take this many steps for each sequence that max_itemsets allows: minutes, by default.
_STEPS_OF_A_SEQUENCE = 300
# Looking ahead waits for a level with this many sequences, or one that takes far more steps than a look does.
_SEQUENCES_WORTH_A_LOOK = 10_000
_STEPS_OF_A_FOLLOWED_PURCHASE = 200
_GROWTH_BETWEEN_LOOKS = 4


class SequenceLoop:
    def __init__(
        self, workspace: Workspace, timelines: Timelines, options: SequenceOptions, min_count: int
    ) -> None:
        self.levels: list[Table] = []
        self.figures: list[dict[str, Any]] = []
        self._timelines, self._options, self._min_count = timelines, options, min_count
        self._rows_at_last_look = 0
        self._is_bounded = bool(options.given("max_gap", "max_span"))
        lasts = (
            None
            if self._is_bounded
            else workspace.table("sequences/purchases.lasts", events=timelines.events)
        )
        gaps = {"has_min_gap": options.min_gap is not None, "has_max_gap": options.max_gap is not None}
        known = {"events": timelines.events, "elements": timelines.elements, "lasts": lasts, **gaps}
        self._workspace = workspace.knowing(min_count=min_count, is_bounded=self._is_bounded, **known)
        self._items = timelines.overview.items
        self._purchases = max(1, timelines.events.rows // max(1, timelines.overview.baskets))
        self._clock = time.perf_counter()

    def run(self) -> None:
        workspace = self._workspace
        level = workspace.table("sequences/first")
        self._add(level, self._items)
        ends = workspace.table("sequences/ends.of_items")
        while level.rows and len(self.levels) != self._options.max_length:
            self._look_ahead(level, ends)
            candidates = None
            if len(self.levels) > 1:
                candidates = self._candidates(level)
                if not candidates.rows:
                    break
                ends = self._ends(level, candidates, ends)
            tried = candidates.rows if candidates else level.rows * (3 * level.rows - 1) // 2
            level = self._count(level, ends, candidates)
            self._add(level, tried)
            workspace.drop(candidates)
        workspace.drop(ends)

    def _batches(self, level: Table) -> list[dict[str, int]]:
        worthwhile = max(_STEPS_IN_BATCH, _STEPS_OF_A_READ * self._timelines.events.rows)
        steps = min(worthwhile, self._workspace.room / _BYTES_OF_STEP)
        size = max(1, int(steps / self._purchases))
        return self._workspace.rows("sequences/probes.batches", level=level, size=size) or [
            {"first": 1, "last": 0, "supporters": 0}
        ]

    def in_batches(
        self, level: Table, ends: Table, wanted: Table | None, *, only_counts: bool = False
    ) -> Iterator[Workspace]:
        """Each knows a batch of the level's `ends`, and their `reach`: the elements that could follow.

        With no limit on how late those come, counting customers needs no reach.
        """
        reaches = self._is_bounded or not only_counts
        workspace = self._workspace.knowing(wanted=wanted)
        for batch in self._batches(level):
            chosen = workspace.knowing(**batch).subquery("sequences/ends.of_batch", ends=ends)
            reach = workspace.table("sequences/reach", ends=chosen) if reaches else None
            yield workspace.knowing(ends=chosen, reach=reach)
            workspace.drop(reach)

    def _look_ahead(self, level: Table, ends: Table) -> None:
        # The last level is counted in batches, and stops as soon as it is too large.
        is_last = len(self.levels) + 1 == self._options.max_length
        if is_last or level.rows < _GROWTH_BETWEEN_LOOKS * self._rows_at_last_look:
            return
        supporters = sum(batch["supporters"] for batch in self._batches(level))
        followed = min(customers_to_follow(self._min_count), self._timelines.overview.baskets)
        is_slow = supporters > max(
            _STEPS_IN_BATCH / self._purchases, _STEPS_OF_A_FOLLOWED_PURCHASE * followed
        )
        if is_slow or level.rows > _SEQUENCES_WORTH_A_LOOK:
            self._rows_at_last_look = level.rows
            if cause := Lookahead(
                self._workspace, self._timelines, ends, self._options, self._min_count
            ).explosion():
                self._refuse(cause)

    def _candidates(self, level: Table) -> Table:
        k, limit, batches = len(self.levels) + 1, self._options.max_itemsets, self._batches(level)
        steps = self._purchases * sum(batch["supporters"] for batch in batches)
        if steps > _STEPS_OF_A_SEQUENCE * max(limit, SequenceOptions().max_itemsets):
            self._refuse(f"level {k} would take about {steps:,} steps, more than max_itemsets allows")
        candidates = None
        for batch in batches:
            candidates = self._workspace.extend(candidates, "sequences/candidates", k=k, level=level, **batch)
            if candidates.rows > SLACK * limit:
                self._refuse(
                    f"level {k} has more than {SLACK * limit:,} candidates, {SLACK} times max_itemsets"
                )
        assert candidates is not None
        return candidates

    def _ends(self, level: Table, candidates: Table, shorter_ends: Table) -> Table:
        workspace = self._workspace
        needed = workspace.table("sequences/ends.needed", level=level, candidates=candidates)
        batches = self.in_batches(self.levels[-2], shorter_ends, needed)
        extensions = ({"extended": batch.subquery("sequences/extended")} for batch in batches)
        ends = workspace.gather("sequences/ends.of_extensions", extensions, needed=needed)
        workspace.drop(needed, shorter_ends)
        return ends

    def _count(self, level: Table, ends: Table, candidates: Table | None) -> Table:
        following = None
        for batch in self.in_batches(level, ends, candidates, only_counts=True):
            extended = batch.subquery("sequences/extended" if self._is_bounded else "sequences/supporters")
            known = {"is_distinct": not self._is_bounded, "offset": following.rows if following else 0}
            following = batch.extend(following, "sequences/frequent", extended=extended, level=level, **known)
            self._check(following)
        assert following is not None
        return following

    def _check(self, level: Table) -> None:
        limit = self._options.max_itemsets
        if sum(each.rows for each in (*self.levels, level)) > limit:
            self._refuse(
                f"level {len(self.levels) + 1} shows more than max_itemsets ({limit:,}) frequent sequences"
            )

    def _refuse(self, cause: str) -> NoReturn:
        shorter = f", or set max_length to {len(self.levels)}" if self.levels else ""
        raise LimitError(f"{cause}; raise min_support or min_count{shorter}")

    def _add(self, level: Table, candidates: int) -> None:
        self._check(level)
        self.levels.append(level)
        started, self._clock = self._clock, time.perf_counter()
        self.figures.append(level_figures(len(self.levels), candidates, level.rows, self._clock - started))
