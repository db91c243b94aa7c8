"""What the command line says of recommendations."""

from collections.abc import Mapping
from typing import Any


def score(summary: Mapping[str, Any]) -> str | None:
    holdout = summary.get("holdout", {})
    if not holdout.get("customers"):
        return None
    figures = f"{holdout['precision']:.2%}, against {holdout['popularity_precision']:.2%}"
    return f"holdout precision: {figures} for popularity alone"
