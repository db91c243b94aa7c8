"""Kohonen's map: clusters lie on a grid, and each also learns from its neighbours, less each round."""

import math
from collections import Counter, defaultdict
from itertools import combinations

from basketsql.core.clustering.rounds import Rounds, Sums

# Each round's weight of a neighbour's members, against 1 for a cluster's own.
_PULLS = (0.3, 0.2, 0.1, 0.05)
Spot = tuple[int, int]


def width_of(cells: int) -> int:
    return math.ceil(math.sqrt(cells))


def _apart(here: Spot, there: Spot) -> int:
    return (here[0] - there[0]) ** 2 + (here[1] - there[1]) ** 2


def _placed(rounds: Rounds, sums: Sums, spots: list[Spot]) -> dict[int, Spot]:
    """A map that starts anyhow often ends twisted, so each cluster first moves close to its rivals."""
    ties: dict[int, Counter[int]] = defaultdict(Counter)
    first = rounds.members(sums)
    for row in rounds.workspace.rows(
        "clustering/probes.rivals", first=first, second=rounds.members(sums, barred=first)
    ):
        ties[row["cluster"]][row["rival"]] += row["members"]
        ties[row["rival"]][row["cluster"]] += row["members"]
    places, has_moved = dict(enumerate(spots, 1)), True

    def strain(*clusters: int) -> int:
        return sum(
            tie * _apart(places[one], places[other]) for one in clusters for other, tie in ties[one].items()
        )

    while has_moved:
        has_moved = False
        for a, b in combinations(places, 2):
            before, places[a], places[b] = strain(a, b), places[b], places[a]
            if strain(a, b) < before:
                has_moved = True
            else:
                places[a], places[b] = places[b], places[a]
    return places


def organised(rounds: Rounds, sums: Sums, cells: int) -> Sums:
    """Clusters come back numbered along the grid's rows."""
    spots = [divmod(cell, width_of(cells)) for cell in range(cells)]
    places = _placed(rounds, sums, spots)
    for pull in _PULLS:
        weights = (
            (taker, giver, round(1000 * pull ** _apart(here, there)))
            for taker, here in enumerate(spots, 1)
            for giver, there in places.items()
        )
        sums, places = rounds.moved(sums, [each for each in weights if each[2]]), dict(enumerate(spots, 1))
    return sums
