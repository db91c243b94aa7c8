"""Parsers for option values. Each takes a Python value or a flag's text, and raises ValueError.

The annotation of a parser's argument is the type that editors show for its options.
"""

from __future__ import annotations

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypeAlias, cast
from uuid import UUID

# The protocols let in Fraction, Decimal and NumPy's numbers.
Number: TypeAlias = str | SupportsFloat
WholeNumber: TypeAlias = str | SupportsIndex
Text: TypeAlias = str | os.PathLike[str]
Item: TypeAlias = str | SupportsFloat | date | time | timedelta | UUID
Duration: TypeAlias = Number | timedelta
Day: TypeAlias = str | date
Supports: TypeAlias = Mapping[Any, Number] | Sequence[str]

# Thresholds are cross-multiplied with two counts inside 128-bit integers.
_LARGEST_TERM = 10**18
_LARGEST_COUNT = 2**60
# The months and the days in each unit of a window.
_UNITS: dict[str, tuple[int, int | Fraction]] = {
    **{"hour": (0, Fraction(1, 24)), "d": (0, 1), "day": (0, 1), "week": (0, 7)},
    **{"month": (1, 0), "quarter": (3, 0), "year": (12, 0)},
}


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    whole = math.ceil(low)
    if whole <= high:
        return Fraction(whole)
    below = whole - 1
    return below + 1 / _simplest_between(1 / (high - below), 1 / (low - below))


def _simplest_fraction(number: float) -> Fraction:
    """The fraction with the smallest denominator that rounds to this float, so 3 / 7 is 3/7."""
    exact = Fraction(number)
    below, above = (Fraction(math.nextafter(number, side)) for side in (-math.inf, math.inf))
    return _simplest_between((exact + below) / 2, (exact + above) / 2)


def ratio(value: Number) -> Fraction:
    """A number that is not negative, written 0.07, 7% or 5/7."""
    try:
        if isinstance(value, float):
            result = _simplest_fraction(value)
        elif isinstance(value, str | Real | Decimal) and not re.search(r"[eE][-+]?\d{3}", str(value)):
            written = str(value).strip()
            result = Fraction(written.removesuffix("%").strip()) / (100 if written.endswith("%") else 1)
        else:
            raise ValueError
    except (ValueError, ArithmeticError):
        raise ValueError(f"must be a number such as 0.07, 7% or 5/7, not {value!r}") from None
    if result < 0:
        raise ValueError(f"must not be negative, but is {value}")
    if max(result.numerator, result.denominator) > _LARGEST_TERM:
        raise ValueError(f"has more than 18 digits: {value}")
    return result


def share(value: Number) -> Fraction:
    result = ratio(value)
    if result > 1:
        offer = f"; for a percentage write {value}%" if result <= 100 and "%" not in str(value) else ""
        raise ValueError(f"is a share of at most 1, not {value}{offer}")
    return result


def chance(value: Number) -> Fraction:
    result = share(value)
    if result == 0:
        raise ValueError("must be above 0")
    return result


def support(value: Number) -> Fraction:
    above_one = ratio(value) > 1
    try:
        result = share(value)
    except ValueError as error:
        offer = "; for a number of baskets use min_count" if above_one else ""
        raise ValueError(f"{error}{offer}") from None
    if result == 0:
        raise ValueError("must be above 0; to find everything that occurs, use min_count 1")
    return result


def support_or_auto(value: Number) -> Fraction | Literal["auto"]:
    return "auto" if isinstance(value, str) and value.strip().lower() == "auto" else support(value)


def whole_number(least: int) -> Callable[[Any], int]:
    def parse(value: WholeNumber) -> int:
        written = str(value).strip() if isinstance(value, str | Integral) else ""
        if not re.fullmatch(r"[0-9][0-9_]*", written) or not least <= int(written) <= _LARGEST_COUNT:
            raise ValueError(f"must be a whole number of at least {least}, not {value!r}")
        return int(written)

    return parse


def flag(value: bool) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"must be true or false, not {value!r}")
    return value


def characters(value: Text) -> str:
    """Text in which spaces matter, such as a separator."""
    value = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(value, str) or not value or "\0" in value:
        raise ValueError(f"must be some text, not {value!r}")
    return value


def text(value: Text) -> str:
    return characters(characters(value).strip())


def delimiter(value: str) -> str:
    written = {"tab": "\t", "\\t": "\t", "space": " "}.get(characters(value), characters(value))
    if len(written) != 1 or written in '"\r\n':
        raise ValueError(f"must be one character, or tab or space, not {value!r}")
    return written


def size(value: str) -> str:
    if not re.fullmatch(r"\d+(\.\d+)?\s*[kmgt]i?b", text(value), re.IGNORECASE):
        raise ValueError(f"must be a size such as 2GB or 500MB, not {value!r}")
    return text(value)


def item(value: Item) -> str:
    """An item as text; the database matches it against the items' own type."""
    if value is None or isinstance(value, Mapping | list | tuple | set):
        raise ValueError(f"must name items, not {value!r}")
    return str(value).lower() if isinstance(value, bool) else characters(str(value))


@dataclass(frozen=True)
class Choice:
    allowed: tuple[str, ...]

    def __call__(self, value: object) -> str:
        if value not in self.allowed:
            raise ValueError(f"must be one of {', '.join(map(repr, self.allowed))}, not {value!r}")
        return str(value)


def choice(*allowed: str) -> Choice:
    return Choice(allowed)


def several(value: Any) -> list[Any]:
    """A list option takes a list, or one value."""
    is_list = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return list(value) if is_list else [value]


def supports(value: Supports) -> dict[str, Fraction]:
    """Minimum supports by item: a mapping, or KEY=VALUE texts."""
    if not isinstance(value, Mapping):
        pairs = [str(entry).rpartition("=") for entry in several(value)]
        if not all(key for key, _, _ in pairs):
            raise ValueError(f"must be a mapping or KEY=VALUE, not {value!r}")
        value = {key: written for key, _, written in pairs}
    parsed = {}
    for key, written in value.items():
        try:
            parsed[item(key)] = support(written)
        except ValueError as error:
            raise ValueError(f"for {key!r} {error}") from None
    return parsed


def supports_or_source(value: Supports | Text) -> dict[str, Fraction] | str:
    """Minimum supports by item, or the name of a table or file that holds them."""
    first, *others = several(value) or [{}]
    if isinstance(first, str | os.PathLike) and not others and not re.search(r"=[^a-zA-Z']*$", str(first)):
        return text(first)
    return supports(cast(Supports, value))


def duration(value: Duration) -> str:
    """A number, or an interval such as '30 days'. What it means depends on the time column."""
    if isinstance(value, timedelta):
        value = f"{value // timedelta(microseconds=1)} microseconds"
    written = text(str(value))
    if written.startswith("-"):
        raise ValueError(f"must not be negative, but is {written}")
    return written


def months_and_days(written: str) -> tuple[int, int]:
    parts = [
        (number, unit.removesuffix("s")) for number, unit in re.findall(r"(\d+) ?([a-z]*)", written.lower())
    ]
    if not re.fullmatch(r"(\d+ ?[a-zA-Z]+ ?)+", written) or any(unit not in _UNITS for _, unit in parts):
        raise ValueError(f"must be an interval such as '90 days' or '3 months', not {written!r}")
    months, days = (sum(int(number) * Fraction(_UNITS[unit][k]) for number, unit in parts) for k in (0, 1))
    if days.denominator > 1 or not 0 < 31 * months + days < 10**6:
        raise ValueError(f"must be whole days, at least one and under a million, not {written!r}")
    return int(months), int(days)


def whole_days(value: Duration) -> str:
    """An interval such as '90 days'. A number is so many days."""
    if isinstance(value, timedelta):
        value = f"{value / timedelta(days=1):g} days"
    written = " ".join(text(str(value)).split())
    written += " days" * written.isdigit()
    months_and_days(written)
    return written


def day(value: Day) -> str:
    """Of a timestamp, such as a scheduler gives, only the date counts."""
    try:
        return datetime.fromisoformat(str(value).strip()).date().isoformat()
    except ValueError:
        raise ValueError(f"must be a date such as 2024-03-31, not {value!r}") from None
