"""Association rule mining that runs inside the data warehouse."""

import logging
from importlib import import_module
from typing import Any

from basketsql.commands import NAMES, every_command, named
from basketsql.errors import EngineError, Error, InputError, LimitError

_RESULTS = {f"{each.name.capitalize()}Result": each for each in every_command() if each.tables}
__all__ = ["EngineError", "Error", "InputError", "LimitError", "Result", *_RESULTS, *NAMES]

logging.getLogger("basketsql").addHandler(logging.NullHandler())


def __getattr__(name: str) -> Any:
    """Made on first use, so that `basketsql --help` does not wait for DuckDB. __init__.pyi has the types."""
    if name not in __all__:
        raise AttributeError(f"module 'basketsql' has no attribute {name!r}")
    runs = import_module("basketsql.runs")
    if name in NAMES:
        return runs.function_of(named(name))
    return runs.result_class(_RESULTS[name]) if name in _RESULTS else runs.Result


def __dir__() -> list[str]:
    return __all__
