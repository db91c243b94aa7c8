"""A finished run, as NAME_runs keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

_NOT_ABOUT_THE_ANSWER = {
    *("into", "allow_empty", "max_drop", "keep_history", "memory_limit", "threads", "temp_directory"),
    *("max_itemsets", "max_rules", "max_basket_size"),
}


@dataclass(frozen=True)
class PastRun:
    finished_at: str
    options: dict[str, Any]
    summary: dict[str, Any]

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
