"""Moves members to the cluster that suits them, round after round."""

from collections.abc import Sequence
from dataclasses import dataclass

from basketsql.workspace import Sql, Table, Workspace

_MOST_ROUNDS = 20
# Rounds stop once one changes how well the clusters fit by less than this share.
_SETTLED = 0.002
# The cluster that takes, the one that gives, and a weight.
Pulls = Sequence[tuple[int, int, int]]


@dataclass(frozen=True)
class Sums:
    table: Table
    # By cluster: its members, and the squared length of their vectors' sum.
    sizes: dict[int, int]
    squares: dict[int, int]

    @property
    def fit(self) -> float:
        """The members' squared distances to their centres fall by as much as this rises."""
        return sum(self.squares[cluster] / size for cluster, size in self.sizes.items())


@dataclass(frozen=True)
class Rounds:
    workspace: Workspace
    vectors: Table
    # With one, members vote. Without, they go to the nearest centre.
    bar: int | None = None

    def _sums(self, step: str, **parameters: object) -> Sums:
        table = self.workspace.table(f"clustering/rounds.{step}", vectors=self.vectors, **parameters)
        rows = self.workspace.rows("clustering/probes.squares", sums=table)
        return Sums(table, *({row["cluster"]: int(row[name]) for row in rows} for name in ("size", "square")))

    def seeded(self, count: int) -> Sums:
        return self._sums("seeds", count=count)

    def members(
        self, sums: Sums, pulls: Pulls = (), *, vectors: Table | None = None, barred: Sql | None = None
    ) -> Sql:
        table = (
            self.workspace.subquery("clustering/rounds.mixed", sums=sums.table, pulls=pulls)
            if pulls
            else sums.table
        )
        clusters = sorted({taker for taker, _, _ in pulls} or sums.sizes)
        known = {"vectors": vectors or self.vectors, "sums": table, "clusters": clusters, "bar": self.bar}
        return self.workspace.subquery("clustering/rounds.nearest", barred=barred, **known)

    def moved(self, sums: Sums, pulls: Pulls = ()) -> Sums:
        moved = self._sums("sums", members=self.members(sums, pulls))
        self.workspace.drop(sums.table)
        return moved

    def settled(self, sums: Sums, most_rounds: int = _MOST_ROUNDS) -> Sums:
        for _ in range(most_rounds):
            before, sums = sums, self.moved(sums)
            if abs(sums.fit - before.fit) <= _SETTLED * sums.fit:
                break
        return sums
