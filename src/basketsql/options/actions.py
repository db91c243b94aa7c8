"""The options of `related` and `baskets`, which read baskets as `mine` does."""

from dataclasses import dataclass
from typing import Any

from basketsql.errors import InputError
from basketsql.options.common import RunOptions
from basketsql.options.fields import Options, column, columns, items, number, predicate
from basketsql.options.mining import LayoutOptions, MineOptions

_LONGEST_LIST = 1000


@dataclass(frozen=True, kw_only=True)
class ReadsLikeMine(LayoutOptions, RunOptions):
    def as_mining(self, **changes: Any) -> MineOptions:
        """A run of `mine` that reads the same baskets, and gives every item a code."""
        shared = {
            name: getattr(self, name) for name in self.declarations() if name in MineOptions.declarations()
        }
        return MineOptions(**{**shared, "min_count": 1, "findings": False, **changes})


@dataclass(frozen=True, kw_only=True)
class _Relating(Options):
    """Related items"""

    taxonomy: tuple[str, ...] = columns("The item's parents, nearest first. They fill rare items' lists.")
    customer: str | None = column("Who bought. With taxonomy, it gives the alternatives.")
    value: str | None = column("An amount on each row, summed for each item.")
    top: int = number("Items in each list.", 10)
    holdout: str | None = predicate("Keep these rows out, and measure the lists on their baskets.")
    max_basket_size: int = number("Refuse a run if a basket has over N items.", 5000)


@dataclass(frozen=True, kw_only=True)
class RelatedOptions(_Relating, ReadsLikeMine):
    def check(self) -> None:
        if self.top > _LONGEST_LIST:
            raise InputError(f"top is at most {_LONGEST_LIST:,}")
        self.as_mining().check()


@dataclass(frozen=True, kw_only=True)
class _Drilling(Options):
    """Baskets to find"""

    holding: tuple[str, ...] = items("The baskets hold all of these.")
    lacking: tuple[str, ...] = items("The baskets hold none of these.")
    customer: str | None = column(
        "Also list the customers who bought all of holding, and never any of lacking."
    )
    by: tuple[str, ...] = columns("A segment, as in mine. It stands before the keys.")
    taxonomy: tuple[str, ...] = columns("The item's parents, which can then be named, as in aisle=drinks.")
    target: str | None = column("A class, which can then be named, as in outcome=yes.")


@dataclass(frozen=True, kw_only=True)
class BasketsOptions(_Drilling, ReadsLikeMine):
    def check(self) -> None:
        if not (self.holding or self.lacking):
            raise InputError("name an item in holding or in lacking")
        for one, other in (("holding", "lacking"), ("holding", "exclude"), ("lacking", "exclude")):
            if both := sorted(set(getattr(self, one)) & set(getattr(self, other))):
                raise InputError(f"{both[0]!r} is in both {one} and {other}")
        self.as_mining().check()
