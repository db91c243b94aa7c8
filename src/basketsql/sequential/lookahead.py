"""Looks for an explosion ahead of the levels, by following a few sequences of a few customers to their ends.

What is frequent among some customers is frequent among all, so whatever is counted here is really there.
"""

from typing import Any

from basketsql.options.customers import SequenceOptions
from basketsql.runs.workspace import Table, Workspace
from basketsql.sequential.loading import Timelines

# An estimate that is right on average passes 20 times the truth at most once in 20 draws, whatever the data.
# So three draws wrongly agree at most once in 8,000 runs.
MARGIN = 20
_DRAWS = 3
_LONGEST = 100
_STEPS_IN_ROUND = 500_000
_WIDTHS = (8, 200)


def customers_to_scout(min_count: int) -> int:
    return max(50, 4 * min_count)


class Scout:
    def __init__(
        self,
        workspace: Workspace,
        timelines: Timelines,
        ends: Table,
        options: SequenceOptions,
        min_count: int,
    ) -> None:
        self._workspace = workspace
        self._options = options
        self._events = workspace.table(
            "sequences/scout_events",
            events=timelines.events,
            ends=ends,
            customers=customers_to_scout(min_count),
        )
        self._known: dict[str, Any] = {
            "events": self._events,
            "elements": timelines.elements,
            "min_count": min_count,
            "width": min(max(_WIDTHS[0], _STEPS_IN_ROUND // max(1, self._events.rows)), _WIDTHS[1]),
            "has_min_gap": options.min_gap is not None,
            "is_bounded": bool(options.given("max_gap", "max_span")),
            "wanted": None,
        }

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
        workspace, known, limit = self._workspace, self._known, self._options.max_itemsets
        sure = estimate = 0.0
        groups: Table | None = None
        extended = workspace.table("sequences/scout_first", **known)
        for length in range(min(self._options.max_length or _LONGEST, _LONGEST)):
            shorter = groups
            groups = workspace.table(
                "sequences/scout_groups",
                extended=extended,
                shorter=shorter,
                draw=draw * _LONGEST + length,
                **known,
            )
            workspace.drop(shorter)
            totals = workspace.row("sequences/scout_totals", groups=groups)
            sure, estimate = sure + totals["sure"], estimate + totals["estimate"]
            if not groups.rows or sure > limit or estimate > MARGIN * limit:
                break
            followed = workspace.subquery("sequences/scout_followed", groups=groups)
            ends = workspace.table("sequences/ends", extended=extended, needed=followed)
            workspace.drop(extended)
            reach = workspace.subquery("sequences/reach", ends=ends, **known)
            extended = workspace.table("sequences/extended", ends=ends, reach=reach, **known)
            workspace.drop(ends)
        workspace.drop(extended, groups)
        return sure, estimate
