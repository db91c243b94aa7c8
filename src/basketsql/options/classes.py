"""The options of `classify` and `predict`."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from basketsql.errors import InputError
from basketsql.options import values
from basketsql.options.actions import ReadsLikeMine
from basketsql.options.common import EngineOptions, FileOptions
from basketsql.options.fields import Options, column, columns, number, option, predicate


@dataclass(frozen=True, kw_only=True)
class _Learning(Options):
    """Classifier"""

    target: str | None = column("The class to predict.")
    holdout: str | None = predicate("Keep these baskets out, and measure the classifier on them.")
    taxonomy: tuple[str, ...] = columns("The item's parents, which rules can then name.")
    min_support: Fraction | Literal["auto"] | None = option(
        values.support_or_auto,
        "SHARE",
        "Least share of its own class that a rule gets right. Without this, min_count and class_support, "
        "the rules are chosen within a budget.",
    )
    min_count: int | None = number("Least count of a rule, in any class.")
    class_support: Mapping[str, Fraction] | None = option(
        values.supports, "CLASS=SHARE", "A class's own minimum support, of all baskets.", shape="mapping"
    )
    min_confidence: Fraction = option(values.share, "SHARE", "Least confidence of a rule.", Fraction(1, 2))
    min_lift: Fraction | None = option(values.ratio, "NUMBER", "Least lift of a rule.")
    max_length: int | None = number("Most items in a rule, counting its class.", least=2)
    max_itemsets: int = number("Refuse a run that finds more frequent patterns.", 10_000_000)
    max_rules: int = number("Refuse a run that finds more rules.", 10_000_000)
    max_basket_size: int = number("Refuse a run if a basket has over N frequent items.", 20_000)


@dataclass(frozen=True, kw_only=True)
class ClassifyOptions(_Learning, ReadsLikeMine):
    @classmethod
    def takes(cls, name: str) -> bool:
        return name not in ("bins", "allow_empty")

    @property
    def is_automatic(self) -> bool:
        return self.min_support == "auto" or not self.given("min_support", "min_count", "class_support")

    def check(self) -> None:
        self.require("target")
        if self.layout == "lines":
            raise InputError(
                "layout lines has no column for the class; use long, columns, onehot or attributes"
            )
        self.as_mining().check()


@dataclass(frozen=True, kw_only=True)
class PredictOptions(FileOptions, EngineOptions):
    """Rows to predict"""

    basket: tuple[str, ...] = columns("The rows' key. It is the classifier's, or else the row's number.")
    where: str | None = predicate("Predict only for the rows that meet this.")
