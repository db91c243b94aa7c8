"""Changes a DuckDB connection's settings so that they can be put back."""

import math
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import duckdb

from basketsql.workspace import DUCKDB

_SIZE = re.compile(r"(\d+\.\d) ([KMGTP])iB")
_literal = DUCKDB.literal
# What our SQL takes for granted, as the patterns of the values that will do and the value to set.
_ASSUMED = {
    "default_collation": ("|c|posix|binary", ""),
    "preserve_identifier_case": ("true|false|preserve_case|lowercase", "true"),
    "ieee_floating_point_ops": ("true", "true"),
    "disable_timestamptz_casts": ("false", "false"),
    "errors_as_json": ("false", "false"),
    "dialect_compatibility_mode": ("none", "none"),
    "Calendar": ("gregorian", "gregorian"),
    "prefer_range_joins": ("false", "false"),
}
# These bear on how we read names and errors, and not on what a user's SQL means.
ALWAYS = ("preserve_identifier_case", "errors_as_json")
# memory_limit and its like belong to a whole instance, so the runs that change them take turns.
INSTANCE_WIDE = threading.RLock()


def current(connection: Any, name: str) -> Any:
    return connection.execute(f"SELECT current_setting('{name}')").fetchall()[0][0]


def unassumed(connection: Any) -> dict[str, str]:
    """The settings that would change what our SQL means, with the values that they need."""
    names = ", ".join(map(_literal, _ASSUMED))
    found = connection.execute(
        f"SELECT name, value FROM duckdb_settings() WHERE name IN ({names})"
    ).fetchall()
    return {
        name: _ASSUMED[name][1]
        for name, value in found
        if not re.fullmatch(_ASSUMED[name][0], value or "", re.IGNORECASE)
    }


def can_change(cursor: Any, name: str) -> bool:
    """Tried on a cursor of our own, since a refusal would abort the caller's transaction."""
    try:
        cursor.execute(f"RESET SESSION {name}")
    except duckdb.Error:
        return False
    return True


def memory_limit(connection: Any) -> int:
    size = _SIZE.fullmatch(current(connection, "memory_limit"))
    return int(float(size[1]) * 1024 ** ("KMGTP".index(size[2]) + 1)) if size else 2**40


def change(connection: Any, name: str, value: Any, scope: str = "GLOBAL") -> None:
    connection.execute(f"SET {scope} {name} = {_literal(value)}")


def _likeliest(size: re.Match[str]) -> str:
    """Sizes are reported rounded down to a tenth. Of those that read back the same, the roundest."""
    power = "KMGTP".index(size[2]) + 1
    low, high = (float(size[1]) + tenth for tenth in (0, 0.1))
    decimal = math.ceil(low * 1.024**power)
    if decimal < high * 1.024**power:
        return f"{decimal}{size[2]}B"
    return size[0] if low.is_integer() else f"{size[1]}5 {size[2]}iB"


def restore(connection: Any, name: str, before: Any, scope: str = "GLOBAL") -> None:
    size = _SIZE.fullmatch(str(before))
    value = _likeliest(size) if size else before
    # On DuckDB 1.5, RESET changes what memory_limit reports but not the limit in force.
    if size:
        change(connection, name, value, scope)
    connection.execute(f"RESET {scope} {name}")
    if current(connection, name) != before:
        change(connection, name, value, scope)


@contextmanager
def in_session(connection: Any, settings: Mapping[str, Any]) -> Iterator[None]:
    with ExitStack() as stack:
        for name, value in settings.items():
            before = current(connection, name)
            change(connection, name, value, "SESSION")
            stack.callback(restore, connection, name, before, "SESSION")
        yield
