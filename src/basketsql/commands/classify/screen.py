"""The first screen of `classify`."""

from collections.abc import Mapping
from typing import Any

from basketsql.commands.classify.tables import CLASSIFIER
from basketsql.results import PastRun, Reader
from basketsql.screens import WIDTH, View


def _accuracy(summary: Mapping[str, Any]) -> str:
    if "accuracy" not in summary:
        return (
            f"It is right for {summary['training_accuracy']:.1%} of the baskets that it learnt from. "
            f"For a fair figure, give --holdout."
        )
    return (
        f"Holdout: right for {summary['accuracy']:.1%} of {summary['held_out']:,} baskets, against "
        f"{summary['majority_accuracy']:.1%} for always the commonest class."
    )


def score(summary: Mapping[str, Any]) -> str | None:
    return _accuracy(summary) if "accuracy" in summary else None


def choices(summary: Mapping[str, Any]) -> list[str]:
    """What a run with no thresholds chose."""
    if "extended" not in summary:
        return []
    low, high = min(summary["min_counts"].values()), max(summary["min_counts"].values())
    least = f"{low:,}" if low == high else f"{low:,} to {high:,}"
    lines = [
        f"It chose rules of up to {summary['max_length'] - 1} conditions, and a count of {least} for a class."
    ]
    if summary["extended"]:
        kept, found = map(sum, zip(*summary["extended"].values(), strict=True))
        lines.append(
            f"To keep to its budget, it tried more conditions on the best {kept:,} of {found:,} rules."
        )
    return lines


def lead(reader: Reader, run: PastRun) -> View:
    summary = run.summary
    notes = [
        f"The first rule that a basket matches decides it. If none does, it is {summary['default_class']}.",
        _accuracy(summary),
        *choices(summary),
    ]
    what = f"rules, from {summary['baskets']:,} baskets and {summary['class_rules']:,} class rules"
    return View(reader.listing(CLASSIFIER), what, hidden={"class", "count"}, notes=notes, width=WIDTH)
