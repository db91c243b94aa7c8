"""Any data can be cut into clusters. Real groups also differ in what they were not made from."""

from basketsql.core.clustering.rounds import Rounds
from basketsql.workspace import Row, Sql, Table, Workspace

# The features go to the halves in turn, in runs of these lengths. One of them parts any two of eight.
_RUNS = (1, 2, 4)
_MOST_PARTS, _FEWEST_MEMBERS, _ROUNDS = 9, 5, 2
# Two members of a part must be more alike than any two: by this share, and by so many standard errors.
_MORE_ALIKE, _STANDARD_ERRORS = 0.02, 4


def _likeness(totals: Row) -> float:
    """Of two different members, on average. Counting each with itself would favour small parts."""
    size = int(totals["size"])
    return int(totals["square"] - totals["own_squares"]) / (size * (size - 1))


class Halves:
    def __init__(self, workspace: Workspace, vectors: Table, sample: Table, size: int) -> None:
        self._workspace = workspace.knowing(vectors=vectors, sample=sample)
        self._parts = min(_MOST_PARTS, max(2, size // _FEWEST_MEMBERS))
        self._cuts: dict[tuple[int, int], Workspace] = {}

    def differ(self, given: Sql | None = None) -> bool:
        """Whether there are groups among the members, or within these clusters of them."""
        runs = _RUNS[:1] if given else _RUNS
        return any(self._differ_in(self._cut(run, half), given) for run in runs for half in (0, 1))

    def _cut(self, run: int, half: int) -> Workspace:
        """It knows this half, and the parts that the other half cuts the members into."""
        if (run, half) not in self._cuts:
            judged = self._workspace.table("clustering/halves.of_half", run=run, half=half, takes_roots=False)
            grouped = self._workspace.table(
                "clustering/halves.of_half", run=run, half=1 - half, takes_roots=True
            )
            rounds = Rounds(self._workspace, grouped)
            parts = rounds.members(rounds.settled(rounds.seeded(self._parts), _ROUNDS))
            self._cuts[run, half] = self._workspace.knowing(judged=judged, parts=parts)
        return self._cuts[run, half]

    @staticmethod
    def _differ_in(cut: Workspace, given: Sql | None) -> bool:
        rows = [row for row in cut.rows("clustering/halves.totals", given=given) if row["size"] > 1]
        wholes = {row["given"]: row for row in rows if row["part"] is None}
        usual = gain = variance = 0.0
        for part in (row for row in rows if row["part"] is not None):
            whole, size = wholes[part["given"]], int(part["size"])
            usual += size * _likeness(whole)
            gain += size * (_likeness(part) - _likeness(whole))
            variance += 2 * (1 - size / int(whole["size"])) * whole["fourths"] / int(whole["size"]) ** 2
        # One very uniform cluster would hide that the others have groups within them.
        return bool(gain > max(_STANDARD_ERRORS * variance**0.5, 0 if given else _MORE_ALIKE * usual))
