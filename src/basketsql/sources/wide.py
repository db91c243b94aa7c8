"""The layouts in which a row is a basket and its columns give the items."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations

from basketsql.engines.base import Column
from basketsql.errors import InputError
from basketsql.options.mining import MineOptions
from basketsql.sources.source import Source, Term
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import Workspace

# What pandas, Arrow and DuckDB call an index column that has no name.
_UNNAMED_INDEX = re.compile(r"|Unnamed: 0|__index_level_\d+__")


@dataclass(frozen=True)
class Cell:
    column: Column
    # For a column that is cut: each range's top, and its item.
    ranges: list[tuple[str, str]]


def item_columns(source: Source, options: MineOptions, taken: Iterable[Term]) -> list[Term]:
    left_out = {source.column("drop", name).name for name in options.drop}
    left_out |= {term.expression.name for term in taken if term.expression.name}
    for name in options.categorical:
        source.column("categorical", name)
    kept = [
        column
        for column in source.columns
        if column.name not in left_out and not _UNNAMED_INDEX.fullmatch(column.name.strip())
    ]
    if not kept:
        raise InputError(f"no column is left to give items in layout {options.layout}")
    if options.layout == "attributes":
        with_equals = [column for column in kept if "=" in column.name]
        for first, second in permutations(kept, 2) if with_equals else ():
            if second.name.startswith(f"{first.name}="):
                raise InputError(f"items of the columns {first.name!r} and {second.name!r} would look alike")
    return [source.column_term(column) for column in kept]


def _plain_number(written: str) -> str:
    return re.sub(r"\.0*$|(\.\d*?[1-9])0+$", r"\1", written)


def _ranges(workspace: Workspace, rows: Sql, place: int, column: Column, bins: int) -> list[tuple[str, str]]:
    cuts = workspace.rows("baskets/cuts", rows=rows, place=place, bins=bins)
    ranges = []
    opening = f"[{_plain_number(cuts[0]['written'])}" if cuts else ""
    for top in (cut["written"] for cut in cuts if cut["is_top"]):
        ranges.append((top, f"{column.name}={opening},{_plain_number(top)}]"))
        opening = f"({_plain_number(top)}"
    return ranges


def _warn_of_unclear_cells(workspace: Workspace, rows: Sql, columns: list[Column]) -> None:
    places = [place for place, each in enumerate(columns, 1) if each.kind != "boolean" and not each.is_number]
    unclear = workspace.row("baskets/unclear_cells", rows=rows, places=places) if places else {}
    examples = [
        f"{columns[place - 1].name} holds {unclear[f'cell_{place}']!r}"
        for place in places
        if unclear[f"cell_{place}"] is not None
    ]
    if examples:
        workspace.warn(
            f"onehot takes a value that is neither yes nor no for no ({'; '.join(examples[:3])}); "
            f"leave such columns out with drop, or use layout attributes"
        )


def cell_items(workspace: Workspace, rows: Sql, terms: list[Term], options: MineOptions) -> Sql:
    columns = [term.column for term in terms]
    is_onehot = options.layout == "onehot"
    if is_onehot:
        _warn_of_unclear_cells(workspace, rows, columns)
    uncut = {name.strip('"').casefold() for name in options.categorical}
    cells = []
    for place, column in enumerate(columns, 1):
        is_cut = column.is_number and not is_onehot and column.name.strip().casefold() not in uncut
        cells.append(Cell(column, _ranges(workspace, rows, place, column, options.bins) if is_cut else []))
    return workspace.subquery("baskets/cell_items", rows=rows, cells=cells, is_onehot=is_onehot)
