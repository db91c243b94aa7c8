"""Groups members by what they hold, with the same result on every run and engine."""

from dataclasses import dataclass

from basketsql.core.clustering import grid
from basketsql.core.clustering.halves import Halves
from basketsql.core.clustering.merging import Mergers
from basketsql.core.clustering.rounds import Rounds
from basketsql.workspace import Sql, Table, Workspace, log

USUAL_CLUSTERS = 9
_MOST_FEATURES = 2000
# The clusters are learnt from about this many rows of vectors, within these bounds on the members.
_SAMPLED_ROWS = 150_000
_SAMPLED_FOR_A_CLUSTER, _MOST_SAMPLED = 300, 20_000
# Starting with too many clusters, and merging them, escapes the luck of the first draw.
_SPARE_SEEDS = 18
_ROUNDS_BEFORE_MERGING = 3
# Clusters that hold this share of the variance are of members that are nearly identical, and need no test.
_TIGHT = 0.9


@dataclass(frozen=True)
class Members:
    """What is to be grouped; see sql/core/clustering/vectors.sql."""

    everyone: Sql
    holdings: Sql
    features: Table
    total: int
    has_parents: bool
    # Each feature's turn to go to a half, if the number of clusters is to be tested.
    turns: Sql | None = None


@dataclass(frozen=True)
class Grouping:
    """sql/core/clustering/ describes each table."""

    vectors: Table
    clusters: Table
    members: Sql
    marks: Sql
    # Whether the members fall into real groups, as far as that was tested.
    differ: bool
    # The columns of the grid, for `neural`.
    width: int | None


def _bar(size: int, own_squares: int, square: int) -> int:
    """A little above the likeness of two members drawn at random."""
    usual, same = square / size**2, own_squares / size
    return max(1, round(usual + min(0.25 * usual, 0.15 * (same - usual))))


def _sampled(workspace: Workspace, vectors: Table, total: int, most: int) -> Table:
    size = min(
        max(_SAMPLED_ROWS * total // max(1, vectors.rows), _SAMPLED_FOR_A_CLUSTER * most), _MOST_SAMPLED
    )
    return workspace.table("clustering/vectors.sample", vectors=vectors, size=size, total=max(size, total))


def group(
    workspace: Workspace, given: Members, method: str, most: int, *, keeps_any: bool = True
) -> Grouping:
    """Without `keeps_any`, members that hardly differ are one cluster."""
    workspace = workspace.knowing(**vars(given))
    is_voted = method == "demographic"
    vectors = workspace.table("clustering/vectors.vectors", is_voted=is_voted, most=_MOST_FEATURES)
    sample = _sampled(workspace, vectors, given.total, most)
    size, own_squares, square = map(int, workspace.row("clustering/probes.totals", vectors=sample).values())
    variance = own_squares - square / max(1, size)
    rounds = Rounds(workspace, sample, _bar(size, own_squares, square) if size and is_voted else None)
    sums = rounds.seeded(most + _SPARE_SEEDS if most > 1 else 1)
    sums = rounds.settled(sums) if is_voted else rounds.settled(sums, _ROUNDS_BEFORE_MERGING)
    mergers, count = Mergers(workspace, sums), min(most, len(sums.sizes))
    differ = count > 1
    is_tight = size >= 2 * count and sum(mergers.gains[n] for n in range(2, count + 1)) >= _TIGHT * variance
    if given.turns and differ and not is_tight:
        halves = Halves(workspace, vectors, sample, size)
        if differ := halves.differ():
            fewer = mergers.standing_out(below=count)
            count = next(
                (n for n in fewer if not halves.differ(rounds.members(sums, mergers.leaving(n)))), count
            )
        elif not keeps_any:
            count = 1
    sums = rounds.settled(rounds.moved(sums, mergers.leaving(count)))
    if method == "neural" and count > 1:
        sums = grid.organised(rounds, sums, count)
    found = workspace.table("lib/relations.select", relation=rounds.members(sums, vectors=vectors))
    clusters = workspace.table("clustering/rounds.numbered", members=found)
    members = workspace.subquery("clustering/rounds.renumbered", members=found, clusters=clusters)
    marks = workspace.subquery("clustering/marks", vectors=vectors, members=members)
    log.info("grouped %s members into %s clusters", f"{given.total:,}", clusters.rows)
    return Grouping(
        vectors, clusters, members, marks, differ, grid.width_of(count or 1) if method == "neural" else None
    )
