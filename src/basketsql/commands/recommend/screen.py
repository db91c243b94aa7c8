"""What the command line says of recommendations."""

from collections.abc import Mapping
from typing import Any


def score(summary: Mapping[str, Any]) -> str | None:
    holdout = summary.get("holdout", {})
    if not holdout.get("customers"):
        return None
    measure = "recall" if "recall" in holdout else "precision"
    figures = f"{holdout[measure]:.2%}, against {holdout[f'popularity_{measure}']:.2%}"
    return f"holdout {measure}: {figures} for popularity alone"
