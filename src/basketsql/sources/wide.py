"""The layouts in which a row is a basket and its columns give the items."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations

from basketsql.declarations import MiningOptions
from basketsql.errors import InputError
from basketsql.sources import naming, onehot
from basketsql.sources.needs import SPARSE
from basketsql.sources.source import Cell, Source, Term
from basketsql.workspace import Sql, Workspace

# What pandas, Arrow and DuckDB call an index column that has no name.
_UNNAMED_INDEX = re.compile(r"|Unnamed: 0|__index_level_\d+__")


def _item_columns(source: Source, options: MiningOptions, taken: Iterable[Term]) -> list[Term]:
    left_out = {source.column("drop", name).name for name in options.drop}
    left_out |= {term.expression.name for term in taken if term.expression.name}
    left_out |= {name for name, kind in source.declared.kinds.items() if kind == "ignored"}
    for name in options.categorical:
        source.column("categorical", name)
    kept = [
        column
        for column in source.columns
        if column.name not in left_out and not _UNNAMED_INDEX.fullmatch(column.name.strip())
    ]
    for column in kept if options.layout == "columns" else ():
        if column.element:
            raise InputError(
                f"the column {column.name} holds lists; name it as item, or leave it out with drop"
            )
    if not kept:
        raise InputError(f"no column is left to give items in layout {options.layout}")
    if options.layout == "attributes":
        with_equals = [column for column in kept if "=" in column.name]
        for first, second in permutations(kept, 2) if with_equals else ():
            if second.name.startswith(f"{first.name}="):
                raise InputError(f"items of the columns {first.name!r} and {second.name!r} would look alike")
    return [source.column_term(column, is_key=options.layout == "columns") for column in kept]


def _plain_number(written: str) -> str:
    return re.sub(r"\.0*$|(\.\d*?[1-9])0+$", r"\1", written)


def _ranges(workspace: Workspace, rows: Sql, cell: Cell, bins: int) -> list[tuple[str, str]]:
    cuts = workspace.rows("wide/cuts", rows=rows, place=cell.place, bins=bins)
    ranges = []
    opening = f"[{_plain_number(cuts[0]['written'])}" if cuts else ""
    for top in (cut["written"] for cut in cuts if cut["is_top"]):
        ranges.append((top, f"{cell.name}={opening},{_plain_number(top)}]"))
        opening = f"({_plain_number(top)}"
    return ranges


def numeric_cells(source: Source, cells: list[Cell], options: MiningOptions) -> list[Cell]:
    """Those that are to be cut."""
    uncut = {source.column("categorical", name).name for name in options.categorical}
    uncut |= {name for name, kind in source.declared.kinds.items() if kind == "category"}
    to_cut = [cell for cell in cells if cell.column.is_number and cell.column.name not in uncut]
    for cell in filter(lambda cell: naming.is_id(cell.name), to_cut):
        source.workspace.warn(
            f"the column {cell.name} looks like an id, but gives items; name it in basket or drop"
        )
    return to_cut


class Columns:
    """Which columns give items, and how numeric attributes are cut. A classifier has its own ways."""

    def pick(self, source: Source, options: MiningOptions, taken: Iterable[Term]) -> list[Term]:
        return _item_columns(source, options, taken)

    def cut(self, source: Source, rows: Sql, cells: list[Cell], options: MiningOptions) -> list[Cell]:
        to_cut = numeric_cells(source, cells, options)
        ranges = {cell.place: _ranges(source.workspace, rows, cell, options.bins) for cell in to_cut}
        return [replace(cell, ranges=ranges.get(cell.place, ())) for cell in cells]


def _item_cells(workspace: Workspace, rows: Sql, cells: list[Cell]) -> list[Cell]:
    """The columns whose values are items. Ids, counts and dates among them would make false ones."""
    found = {row["place"]: row for row in workspace.rows("wide/column_kinds", rows=rows, cells=cells)}
    cells = [cell for cell in cells if cell.place in found] or cells
    worded = [cell for cell in cells if found and found[cell.place]["words"]]
    numbered = naming.numbered_alike([cell.name for cell in cells])
    strays = [
        cell
        for cell in cells
        if naming.is_id(cell.name)
        or (len(worded) * 2 > len(cells) and cell not in worded and cell.name not in numbered)
    ]
    if strays and len(strays) < len(cells):
        listed = ", ".join(cell.name for cell in strays[:5])
        workspace.warn(
            f"columns left out, as they hold ids, numbers or dates: {listed}; name them in basket or drop"
        )
        cells = [cell for cell in cells if cell not in strays]
    if numbered and (unlike := [cell.name for cell in cells if cell.name not in numbered]):
        workspace.warn(
            f"the column {unlike[0]} gives items, as {numbered[0]} does; if it should not, name it in drop"
        )
    if padding := max((row["padding"] or "" for row in found.values()), default=""):
        workspace.warn(f"cells such as {padding!r} are taken for empty ones")
    return [
        replace(cell, ends_in_zero=cell.place in found and not found[cell.place]["plain"]) for cell in cells
    ]


def cell_items(source: Source, rows: Sql, terms: list[Term], options: MiningOptions, columns: Columns) -> Sql:
    workspace = source.workspace
    cells = [
        Cell(place, source.written_name(term.column), term.column) for place, term in enumerate(terms, 1)
    ]
    sparse = next((cell for cell in cells if cell.name == SPARSE), None)
    cells = [cell for cell in cells if cell is not sparse]
    if options.layout == "onehot":
        onehot.check(workspace, rows, cells)
    elif options.layout == "columns":
        cells = _item_cells(workspace, rows, cells)
    else:
        cells = columns.cut(source, rows, cells, options)
    return workspace.subquery("wide/items", rows=rows, cells=cells, sparse=sparse, layout=options.layout)
