"""`classify`: a short list of rules that predicts a class."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from basketsql.commands.classify import tables
from basketsql.declarations import (
    BasketOptions,
    Command,
    Limits,
    Options,
    column,
    columns,
    number,
    option,
    predicate,
    values,
)
from basketsql.errors import InputError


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


class ClassifyOptions(_Learning, Limits, BasketOptions):
    @classmethod
    def takes(cls, name: str) -> bool:
        return name not in ("bins", "allow_empty", "time", "window", "as_of")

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


COMMAND = Command(
    package=__name__,
    job="Predict a class",
    about="Learn a list of rules that predicts a class.",
    example="dim_customer --db shop.duckdb --layout attributes --basket customer_id --target lifestyle",
    options=ClassifyOptions,
    common="target holdout min_support max_length layout drop categorical",
    tables=(tables.CLASSIFIER, tables.CONFUSION, tables.CUTS),
)
