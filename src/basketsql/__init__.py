"""Association rule mining that runs inside the data warehouse."""

import logging
from importlib import import_module
from typing import TYPE_CHECKING, Any

from basketsql.errors import EngineError, Error, InputError, LimitError

if TYPE_CHECKING:
    from basketsql.api.classifying import classify, predict
    from basketsql.api.comparison import compare
    from basketsql.api.demonstration import demo
    from basketsql.api.drilling import baskets
    from basketsql.api.macros import install
    from basketsql.api.mining import mine
    from basketsql.api.recommending import recommend
    from basketsql.api.relating import related
    from basketsql.api.reporting import report
    from basketsql.api.sequencing import sequences
    from basketsql.api.showing import show
    from basketsql.api.statement import sql
    from basketsql.api.suggesting import suggest
    from basketsql.results.kinds import (
        BasketsResult,
        ClassifyResult,
        CompareResult,
        MineResult,
        RecommendResult,
        RelatedResult,
        SequencesResult,
    )
    from basketsql.results.result import Result

__all__ = [
    "BasketsResult",
    "ClassifyResult",
    "CompareResult",
    "EngineError",
    "Error",
    "InputError",
    "LimitError",
    "MineResult",
    "RecommendResult",
    "RelatedResult",
    "Result",
    "SequencesResult",
    "baskets",
    "classify",
    "compare",
    "demo",
    "install",
    "mine",
    "predict",
    "recommend",
    "related",
    "report",
    "sequences",
    "show",
    "sql",
    "suggest",
]

# Imported on first use, so that `basketsql --help` does not wait for DuckDB.
_HOMES = {
    "Result": "results.result",
    "BasketsResult": "results.kinds",
    "ClassifyResult": "results.kinds",
    "CompareResult": "results.kinds",
    "MineResult": "results.kinds",
    "RecommendResult": "results.kinds",
    "RelatedResult": "results.kinds",
    "SequencesResult": "results.kinds",
    "baskets": "api.drilling",
    "classify": "api.classifying",
    "predict": "api.classifying",
    "compare": "api.comparison",
    "demo": "api.demonstration",
    "install": "api.macros",
    "mine": "api.mining",
    "recommend": "api.recommending",
    "related": "api.relating",
    "sequences": "api.sequencing",
    "report": "api.reporting",
    "show": "api.showing",
    "sql": "api.statement",
    "suggest": "api.suggesting",
}

logging.getLogger("basketsql").addHandler(logging.NullHandler())


# A type checker that saw this would accept any name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'basketsql' has no attribute {name!r}")
        return getattr(import_module(f"basketsql.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
