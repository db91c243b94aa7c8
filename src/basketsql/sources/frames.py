"""Sources that are Python objects: data frames, relations, and lists of lists."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from numbers import Integral
from typing import Any

from basketsql.errors import InputError
from basketsql.sources.files.headers import NO_DELIMITER
from basketsql.sources.needs import SPARSE, Needs
from basketsql.sources.source import Source
from basketsql.workspace import Sql, Workspace, is_collection


def _package(source: Any) -> str:
    return type(source).__module__.partition(".")[0]


def _is_lists(source: Any) -> bool:
    is_series = _package(source) == "pandas" and source.ndim == 1
    return (
        is_series or is_collection(source) or (isinstance(source, Iterator) and not hasattr(source, "schema"))
    )


def _as_table(baskets: Iterable[Any], *, takes_visits: bool) -> Any:
    """The columns of a file of lines. Items stay whole numbers if all of them are, and are otherwise text."""
    from arro3.core import Array, DataType, Table, list_array

    items: list[Any] = []
    visits: list[int] = []
    sizes = [0]
    for basket in baskets:
        if not is_collection(basket):
            raise InputError(f"each basket must be a list, set or tuple of items, not {basket!r:.60}")
        before = len(items)
        if takes_visits:
            for visit, bought in enumerate(basket, 1):
                items += bought if is_collection(bought) else [bought]
                visits += [visit] * (len(items) - len(visits))
        else:
            items += basket
        sizes.append(len(items) - before)
    kinds = {kind: item for item in items if (kind := type(item)) is not type(None)}
    for nested in filter(is_collection, kinds.values()):
        raise InputError(f"an item must be a plain value, not {nested!r:.60}")
    # Frames pad short baskets with NaN, which alone differs from itself.
    items = [None if isinstance(item, float) and item != item else item for item in items]
    present = [item for item in items if item is not None]
    if present and all(
        isinstance(item, Integral) and not isinstance(item, bool) and abs(int(item)) < 2**63
        for item in present
    ):
        values = Array([None if item is None else int(item) for item in items], DataType.int64())
    else:
        values = Array([None if item is None else str(item) for item in items], DataType.large_string())
    ends = Array(list(accumulate(sizes)), DataType.int64())
    columns: dict[str, Any] = {
        "line": Array(list(range(1, len(sizes))), DataType.int64()),
        "item": list_array(ends, values),
    }
    if takes_visits:
        columns["visit"] = list_array(ends, Array(visits, DataType.int64()))
    return Table.from_pydict(columns)


def _without_sparse(frame: Any, layout: str | None, wanted: set[str]) -> Any:
    """Sparse one-hot columns become one column of names, so that their zeros are never written out."""
    import numpy

    rows, names, dense = [numpy.array([], int)], [numpy.array([], object)], {}
    for place, (name, column) in enumerate(frame.items()):
        cells = column.array
        if not hasattr(cells, "sp_index"):
            dense[place] = column
        elif (
            layout == "onehot"
            and cells.sp_values.dtype.kind in "biuf"
            and not cells.fill_value > 0
            and str(name).casefold() not in wanted
        ):
            rows.append(cells.sp_index.indices[cells.sp_values > 0])
            names.append(numpy.full(len(rows[-1]), str(name), object))
        else:
            dense[place] = column.sparse.to_dense()
    kept = frame.iloc[:, list(dense)].copy(deep=False)
    for place, column in enumerate(dense.values()):
        kept.isetitem(place, column)
    if len(rows) > 1:
        row = numpy.concatenate(rows)
        ends = numpy.bincount(row, minlength=len(frame)).cumsum().tolist()
        held = numpy.concatenate(names)[row.argsort(kind="stable")].tolist()
        kept[SPARSE] = [
            NO_DELIMITER.join(held[start:end]) for start, end in zip([0, *ends], ends, strict=False)
        ]
    return kept


def open_frame(workspace: Workspace, frame: Any, needs: Needs) -> Source:
    layout = None
    if _is_lists(frame):
        workspace.local("a list of lists")
        frame, layout = _as_table(frame, takes_visits=needs.takes_visits), "lines"
    elif _package(frame) == "pandas":
        are_sparse = [hasattr(dtype, "fill_value") for dtype in frame.dtypes]
        # As mlxtend makes them.
        if are_sparse and (all(are_sparse) or all(dtype.kind == "b" for dtype in frame.dtypes)):
            layout = "onehot"
        if any(are_sparse):
            frame = _without_sparse(frame, needs.layout or layout, needs.words(workspace.dialect))
    name = Sql(workspace.name("frame"))
    workspace.cleanup.enter_context(workspace.engine.registered(name, frame))
    is_frame = _package(frame) in ("pandas", "polars") or hasattr(frame, "column_names")
    source = Source(
        workspace, name, is_repeatable=False, is_frame=is_frame, is_stream=not is_frame, layout=layout
    )
    if is_frame:
        written = (
            frame.collect_schema()
            if _package(frame) == "polars"
            else frame
            if _package(frame) == "pandas"
            else frame.column_names
        )
        source.declare_names(list(map(str, written)))
    return source
