"""Keeps the Python objects in a pandas frame apart on their way into DuckDB."""

from decimal import Decimal
from numbers import Integral, Number
from typing import Any

from basketsql.workspace import is_collection

_DECIMAL_DIGITS = 38


def _as_list(cell: Any) -> list[Any]:
    return cell.tolist() if hasattr(cell, "tolist") else list(cell) if is_collection(cell) else [cell]


def _share_a_type(numbers: set[Any], types: set[type]) -> bool:
    """Whether one SQL type holds each of these numbers exactly."""
    if bool in types:
        return len(types) == 1
    exact = [Decimal(str(each)) for each in numbers if isinstance(each, Integral | Decimal)]
    exact = [each for each in exact if each.is_finite()]
    if not all(issubclass(each, Integral | Decimal) for each in types):
        return all(Decimal(repr(float(each))) == each for each in exact)
    places = max((-int(each.as_tuple().exponent) for each in exact), default=0)
    return max((each.adjusted() + 1 for each in exact), default=0) + max(places, 0) <= _DECIMAL_DIGITS


def exact_frame(frame: Any) -> tuple[Any, bool]:
    """The frame, with collections as lists and mixed numbers as text; and if it has non-text objects."""
    frame, is_mixed = frame.copy(deep=False), False
    for place, dtype in enumerate(frame.dtypes):
        if dtype != object:  # noqa: E721
            continue
        column = frame.iloc[:, place]
        present = column.dropna()
        types = set(map(type, present))
        is_mixed |= bool(types - {str})
        if (types - {str, list} and any(map(is_collection, present))) or types == {str, list}:
            frame.isetitem(place, column.map(_as_list, na_action="ignore"))
        elif all(issubclass(each, Number) for each in types) and not _share_a_type(set(present), types):
            frame.isetitem(place, column.map(str, na_action="ignore"))
    return frame, is_mixed
