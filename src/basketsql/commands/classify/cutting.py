"""Cuts numeric columns where the class changes."""

import math
from dataclasses import replace

from basketsql.sources import Cell
from basketsql.workspace import Sql, Workspace

# Each cut gives every row one more item, so a column has at most 2 ** 3 - 1.
_ROUNDS = 3


def _between(below: float, above: float) -> str:
    """A short number near the middle."""
    middle = below / 2 + above / 2
    if below.is_integer() and above.is_integer() and below <= math.floor(middle) < above:
        return str(math.floor(middle))
    shortest = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    cut = next((each for each in shortest if abs(each - middle) <= (above - below) / 4), below)
    return repr(cut if cut < above else below).removesuffix(".0")


def cut_by_class(workspace: Workspace, rows: Sql, cells: list[Cell]) -> list[Cell]:
    """The cells with their cuts. One that says nothing of the class has none."""
    if not cells:
        return []
    steps = workspace.gather("classify/cuts.steps", ({"place": cell.place} for cell in cells), rows=rows)
    found, last = [], None
    for _ in range(_ROUNDS):
        last = workspace.table("classify/cuts.best", steps=steps, last=last)
        found += workspace.rows("lib/relations.select", relation=last)
    found.sort(key=lambda row: row["below"])

    def with_cuts(cell: Cell) -> Cell:
        own = (row for row in found if row["place"] == cell.place)
        cuts = (_between(row["below"], row["above"]) for row in own)
        return replace(cell, cuts=[(cut, f"{cell.name}<={cut}", f"{cell.name}>{cut}") for cut in cuts])

    return list(map(with_cuts, cells))
