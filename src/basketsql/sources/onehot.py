"""Finds the columns and rows of a one-hot table that say neither yes nor no."""

from collections.abc import Sequence

from basketsql.errors import InputError
from basketsql.sources import naming
from basketsql.sources.source import Cell
from basketsql.workspace import Sql, Workspace

# Amounts can differ by chance in a few rows, but not in this many.
_ROWS_TO_TELL_AN_ID = 10


def _refuse_ids(workspace: Workspace, rows: Sql, cells: Sequence[Cell]) -> None:
    held = workspace.row("wide/probes.held_cells", rows=rows, cells=cells)
    total = held["rows"]
    # An id may start at 0.
    for cell in (cell for cell in cells if held[f"cell_{cell.place}"] >= total - 1 > 0):
        found = workspace.row("wide/probes.cell_numbers", rows=rows, place=cell.place)
        if found["whole"] < total or found["most"] <= 1:
            continue
        is_telling = total >= (3 if cell.place == 1 else _ROWS_TO_TELL_AN_ID)
        if naming.is_id(cell.name) or (found["different"] == total and is_telling):
            raise InputError(
                f"the column {cell.name} looks like an id, and would be an item in every basket; "
                f"name it in basket, or leave it out with drop"
            )
        if held[f"cell_{cell.place}"] == total >= _ROWS_TO_TELL_AN_ID:
            workspace.warn(
                f"the column {cell.name} is an item in every basket; if it is none, name it in drop"
            )


def _report_unclear(workspace: Workspace, rows: Sql, cells: Sequence[Cell], texts: Sequence[Cell]) -> None:
    unclear = workspace.row("wide/probes.unclear_cells", rows=rows, places=[cell.place for cell in texts])
    odd = [cell for cell in texts if unclear[f"cell_{cell.place}"] is not None]
    if not odd:
        return
    examples = "; ".join(f"{cell.name} holds {unclear[f'cell_{cell.place}']!r}" for cell in odd[:3])
    stray = workspace.row("wide/probes.stray_row", rows=rows, cells=cells, place=odd[0].place)
    if stray["is_alone"]:
        column = workspace.dialect.identifier(odd[0].column.name)
        value = workspace.dialect.literal(unclear[f"cell_{odd[0].place}"])
        raise InputError(
            f"a row says neither yes nor no ({examples}), but would count as a basket; "
            f"leave it out with where: {column} IS DISTINCT FROM {value}"
        )
    held = workspace.row("wide/probes.held_cells", rows=rows, cells=odd)
    if len(odd) * 2 > len(cells) and not any(held[f"cell_{cell.place}"] for cell in odd):
        column = workspace.dialect.identifier(odd[0].column.name)
        value = workspace.dialect.literal(unclear[f"cell_{odd[0].place}"])
        raise InputError(
            f"onehot takes true, yes or a number above 0 for yes, but {examples}; name the yes in a SELECT, "
            f"as in SELECT {column} = {value} AS {column}, ... FROM ..., or use layout attributes"
        )
    workspace.warn(
        f"onehot takes a value that is neither yes nor no for no ({examples}); "
        f"leave such columns out with drop, or use layout attributes"
    )


def check(workspace: Workspace, rows: Sql, cells: Sequence[Cell]) -> None:
    if doubtful := [cell for cell in cells if cell.column.kind != "boolean"]:
        _refuse_ids(workspace, rows, doubtful)
    if texts := [cell for cell in doubtful if not cell.column.is_number]:
        _report_unclear(workspace, rows, cells, texts)
