"""Changes a DuckDB connection's settings so that they can be put back."""

import math
import re
from typing import Any

from basketsql.sqlgen.fragments import Dialect

_SIZE = re.compile(r"(\d+\.\d) ([KMGTP])iB")
_literal = Dialect("duckdb").literal


def current(connection: Any, name: str) -> Any:
    return connection.execute(f"SELECT current_setting('{name}')").fetchall()[0][0]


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
