"""Looks for an explosion ahead of the levels, by following a few sequences of a few customers to their ends.

What is frequent among some customers is frequent among all, so whatever is counted here is really there.
"""

from basketsql.commands.sequences import SequenceOptions
from basketsql.commands.sequences.loading import Timelines
from basketsql.workspace import Table, Workspace

# An estimate that is right on average passes 20 times the truth at most once in 20 draws, whatever the data.
# So three draws wrongly agree at most once in 8,000 runs.
MARGIN = 20
_DRAWS = 3
_LONGEST = 100
_STEPS_IN_ROUND = 500_000
_WIDTHS = (8, 200)


def customers_to_follow(min_count: int) -> int:
    return max(50, 4 * min_count)


class Lookahead:
    def __init__(
        self,
        workspace: Workspace,
        timelines: Timelines,
        ends: Table,
        options: SequenceOptions,
        min_count: int,
    ) -> None:
        """The workspace is that of the levels, which knows the elements and the limits on time."""
        self._options = options
        known = {"events": timelines.events, "ends": ends, "customers": customers_to_follow(min_count)}
        self._events = workspace.table("sequences/lookahead.events", **known)
        self._workspace = workspace.knowing(events=self._events)
        self._width = min(max(_WIDTHS[0], _STEPS_IN_ROUND // max(1, self._events.rows)), _WIDTHS[1])

    def explosion(self) -> str | None:
        """Why there are too many sequences, if that shows."""
        limit = self._options.max_itemsets
        cause: str | None = (
            f"samples put the frequent sequences at over {MARGIN} times max_itemsets ({limit:,})"
        )
        for draw in range(_DRAWS):
            sure, estimate = self._follow(draw)
            if sure > limit:
                cause = f"there are more than max_itemsets ({limit:,}) frequent sequences"
                break
            if estimate <= MARGIN * limit:
                cause = None
                break
        self._workspace.drop(self._events)
        return cause

    def _follow(self, draw: int) -> tuple[float, float]:
        """How many frequent sequences there are at least, and about how many, as far as it matters."""
        workspace, limit = self._workspace, self._options.max_itemsets
        sure = estimate = 0.0
        groups: Table | None = None
        extended = workspace.table("sequences/lookahead.first")
        for length in range(min(self._options.max_length or _LONGEST, _LONGEST)):
            shorter = groups
            groups = workspace.table(
                "sequences/lookahead_groups",
                extended=extended,
                shorter=shorter,
                draw=draw * _LONGEST + length,
                width=self._width,
            )
            workspace.drop(shorter)
            totals = workspace.row("sequences/lookahead.totals", groups=groups)
            sure, estimate = sure + totals["sure"], estimate + totals["estimate"]
            if not groups.rows or sure > limit or estimate > MARGIN * limit:
                break
            followed = workspace.subquery("sequences/lookahead.followed", groups=groups)
            ends = workspace.table("sequences/ends.of_extensions", extended=extended, needed=followed)
            workspace.drop(extended)
            reach = workspace.subquery("sequences/reach", ends=ends)
            extended = workspace.table("sequences/extended", ends=ends, reach=reach, wanted=None)
            workspace.drop(ends)
        workspace.drop(extended, groups)
        return sure, estimate
