"""Association rule mining that runs inside the data warehouse."""

import logging
from importlib import import_module
from typing import TYPE_CHECKING, Any

from basketsql.errors import EngineError, Error, InputError, LimitError

if TYPE_CHECKING:
    from basketsql.api.comparison import compare
    from basketsql.api.demonstration import demo
    from basketsql.api.mining import mine
    from basketsql.result import Result

__all__ = ["EngineError", "Error", "InputError", "LimitError", "Result", "compare", "demo", "mine"]

# Imported on first use, so that `basketsql --help` does not wait for DuckDB.
_HOMES = {"compare": "api.comparison", "demo": "api.demonstration", "mine": "api.mining", "Result": "result"}

logging.getLogger("basketsql").addHandler(logging.NullHandler())


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'basketsql' has no attribute {name!r}")
    return getattr(import_module(f"basketsql.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
