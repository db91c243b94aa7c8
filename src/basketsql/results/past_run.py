"""A finished run, as NAME_runs keeps it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import takewhile
from typing import Any

_NOT_ABOUT_THE_ANSWER = {
    *("into", "allow_empty", "max_drop", "keep_history", "memory_limit", "threads", "temp_directory"),
    *("max_itemsets", "max_rules", "max_basket_size", "before_label", "after_label"),
}


@dataclass(frozen=True)
class PastRun:
    finished_at: str
    options: dict[str, Any]
    summary: dict[str, Any]

    @property
    def as_of(self) -> str | None:
        return self.summary.get("as_of")

    @property
    def layout(self) -> str | None:
        """As it was given, or as the source's format implied."""
        return self.options.get("layout") or self.summary.get("layout")

    @property
    def is_backfill(self) -> bool:
        return bool(self.summary.get("is_backfill"))

    @property
    def when(self) -> str:
        """What screens call it."""
        return self.as_of or f"{self.finished_at[:16]} UTC"

    @property
    def support(self) -> Fraction:
        """The share that its threshold was, or 0 if that was only a count."""
        is_counted = self.options.keys() & {"min_count", "most_frequent"}
        share = self.summary.get("min_support") or self.options.get(
            "min_support", 0 if is_counted else "1/100"
        )
        return Fraction(0 if share == "auto" else str(share))

    def differences(self, options: Mapping[str, Any]) -> list[str]:
        """The options, and the source, in which another run differs from this one."""
        names = {**options, **self.options}.keys() - _NOT_ABOUT_THE_ANSWER
        return sorted(name for name in names if self.options.get(name) != options.get(name))


def by_night(runs: Sequence[PastRun]) -> list[PastRun]:
    """These runs, which come latest first, with each backfill moved to its night and each night only once."""
    ordered: list[PastRun] = []
    for run in reversed(runs):
        later = sum(1 for _ in takewhile(partial(_is_later, run), ordered)) if run.is_backfill else 0
        ordered.insert(later, run)
    latest = {run.as_of: run for run in reversed(ordered)}
    return [run for run in ordered if not run.as_of or run is latest[run.as_of]]


def _is_later(backfill: PastRun, other: PastRun) -> bool:
    return (other.as_of or "") > (backfill.as_of or "")
