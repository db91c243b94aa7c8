"""`keep`: drops the sequences that lie inside another; with closed, only inside one of the same count."""

from itertools import pairwise

from basketsql.commands.sequences import SequenceOptions
from basketsql.workspace import Sql, Table, Workspace

_BYTES_OF_MATCH = 50


def uncovered(workspace: Workspace, levels: list[Table], options: SequenceOptions) -> Sql:
    workspace = workspace.knowing(is_closed=options.keep == "closed")
    kept: list[Sql] = [levels[-1]]
    for level, longer in pairwise(levels):
        covered = workspace.table("sequences/maximal.shortened", level=longer)
        kept.append(workspace.table("sequences/maximal.uncovered", level=level, covered=covered))
        workspace.drop(covered)
    sequences = workspace.table("sequences/maximal.all_levels", levels=kept)
    if options.max_gap is None:
        return sequences
    # Under max_gap, a sequence can lie inside a far longer one with nothing frequent between them.
    tree = workspace.table("sequences/beginnings", sequences=sequences)
    parts = workspace.parts(sequences.rows * len(levels) ** 2 * _BYTES_OF_MATCH)
    inside = workspace.gather(
        "sequences/inside", ({"part": part} for part in parts), tree=tree, sequences=sequences
    )
    return workspace.subquery("sequences/maximal.uncovered", level=sequences, covered=inside)
