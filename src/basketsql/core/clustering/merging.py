"""Decides which of too many clusters to merge: always the two that lose least by it, as in Ward's method."""

from itertools import combinations

from basketsql.core.clustering.rounds import Pulls, Sums
from basketsql.workspace import Workspace

# A number of clusters stands out if the last adds this many times as much to the fit as one more would.
_JUMP = 2


class Mergers:
    def __init__(self, workspace: Workspace, sums: Sums) -> None:
        sizes, squares = dict(sums.sizes), dict(sums.squares)
        rows = workspace.rows("clustering/probes.products", sums=sums.table)
        products = {frozenset((row["one"], row["other"])): int(row["product"]) for row in rows}

        def cost(a: int, b: int) -> float:
            apart = squares[a] * sizes[b] ** 2 + squares[b] * sizes[a] ** 2
            together = 2 * products[frozenset((a, b))] * sizes[a] * sizes[b]
            return (apart - together) / (sizes[a] * sizes[b] * (sizes[a] + sizes[b]))

        self._clusters = list(sizes)
        self._pairs: list[tuple[int, int]] = []
        # What the nth cluster adds to the fit.
        self.gains: dict[int, float] = {}
        costs = {pair: cost(*pair) for pair in combinations(sizes, 2)}
        while costs:
            a, b = min(costs, key=costs.__getitem__)
            self._pairs.append((a, b))
            self.gains[len(sizes)] = costs[a, b]
            sizes[a] += sizes.pop(b)
            squares[a] += squares[b] + 2 * products[frozenset((a, b))]
            for other in sizes.keys() - {a}:
                products[frozenset((a, other))] += products[frozenset((b, other))]
            costs = {pair: cost(*pair) if a in pair else old for pair, old in costs.items() if b not in pair}

    def standing_out(self, below: int) -> list[int]:
        return [n for n in range(2, below) if self.gains[n] >= _JUMP * self.gains[n + 1]]

    def leaving(self, count: int) -> Pulls:
        """What makes so many clusters, numbered from 1."""
        parts = {cluster: [cluster] for cluster in self._clusters}
        for kept, gone in self._pairs[: len(parts) - count]:
            parts[kept] += parts.pop(gone)
        return [(number, part, 1) for number, own in enumerate(parts.values(), 1) for part in own]
