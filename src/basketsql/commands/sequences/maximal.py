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
    workspace = workspace.knowing(
        beginnings=workspace.table("sequences/inside.beginnings", sequences=sequences)
    )
    tree, inside = workspace.table("sequences/inside.tree"), None
    for part in workspace.parts(sequences.rows * len(levels) ** 2 * _BYTES_OF_MATCH):
        held, shorter = workspace.table("sequences/inside.held", part=part), None
        while shorter is None or shorter.rows:
            matched = workspace.table("sequences/inside.matched", held=held, tree=tree, shorter=shorter)
            inside = workspace.extend(inside, "sequences/inside.covered", matched=matched)
            workspace.drop(shorter)
            shorter = matched
        workspace.drop(held, shorter)
    return workspace.subquery("sequences/maximal.uncovered", level=sequences, covered=inside)
