"""The options of the miner, which several commands share."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, Self

from basketsql.declarations import values
from basketsql.declarations.common_options import DatedOptions, Thresholds
from basketsql.declarations.measures import MEASURES
from basketsql.declarations.options import Options, column, columns, items, number, option, predicate, switch
from basketsql.errors import InputError

LAYOUTS = ("long", "lines", "columns", "onehot", "attributes")
MULTIPLE_SUPPORTS = ("item_support", "support_ratio", "max_support_gap")


class LayoutOptions(Options):
    """How rows make baskets"""

    basket: tuple[str, ...] = columns("The basket's key; several columns make a composite key.")
    basket_where: str | None = predicate(
        "Read only the baskets in which some row meets this, but all their rows."
    )
    layout: str | None = option(values.choice(*LAYOUTS), "|".join(LAYOUTS), "How rows make baskets.")
    split: str | None = option(values.characters, "TEXT", "Split the item's text at this separator.")
    drop: tuple[str, ...] = columns("In columns, onehot and attributes, a column that gives no items.")
    bins: int = number("In attributes, how many ranges a numeric column is cut into.", 5, least=2)
    categorical: tuple[str, ...] = columns("In attributes, a numeric column that is not cut.")


class VariantOptions(Options):
    """Variants"""

    by: tuple[str, ...] = columns("Mine each value of this on its own.")
    taxonomy: tuple[str, ...] = columns("The item's parents, nearest first.")
    target: str | None = column("Find only rules that predict this class.")
    class_support: Mapping[str, Fraction] | None = option(
        values.supports, "CLASS=SHARE", "A class's own minimum support.", shape="mapping"
    )
    item_support: Mapping[str, Fraction] | str | None = option(
        values.supports_or_source,
        "ITEM=SHARE",
        "An item's own minimum support; or a table or file with the columns item and min_support.",
        shape="mapping",
    )
    support_ratio: Fraction | None = option(
        values.share, "SHARE", "Raise each item's minimum support to this share of its own support."
    )
    max_support_gap: Fraction | None = option(
        values.share, "SHARE", "Widest gap between the supports of one itemset's items."
    )


class ConstraintOptions(Options):
    """Constraints"""

    max_item_support: Fraction | None = option(
        values.support, "SHARE", "Leave out the items whose support is above this."
    )
    max_consequent: int | None = number("Most items in a consequent.")
    antecedent: tuple[str, ...] = items("Only these items may stand on a rule's left.")
    consequent: tuple[str, ...] = items("Only these items may stand on a rule's right.")
    containing: tuple[str, ...] = items("Itemsets and rules hold at least one of these.")
    one_per: str | None = column("No two items of an itemset share this value.")


class UsefulnessOptions(Options):
    """Fewer and better rules"""

    findings: bool = switch(
        "Pick out the findings: what is bought together more than anything simpler explains.", True
    )
    significance: Fraction = option(
        values.chance,
        "SHARE",
        "The chance that any finding is false, and the same for changes.",
        Fraction(1, 20),
    )
    most_frequent: int | None = number("Find the N most frequent rules, with no support to guess.")
    keep: str = option(
        values.choice("all", "closed", "maximal"), "all|closed|maximal", "Which itemsets to keep.", "all"
    )
    min_improvement: Fraction | None = option(
        values.share, "SHARE", "A rule's confidence must beat each simpler rule's by more than this."
    )
    customer: str | None = column("Count the distinct customers behind each itemset and rule.")
    allow_for: tuple[str, ...] = columns(
        "A column with one value a basket, such as the store. What it explains is no finding."
    )
    min_customers: int | None = number("Least number of customers.")
    value: str | None = column("An amount on each row, summed for each rule.")
    measures: tuple[str, ...] = option(
        values.choice(*MEASURES), "NAME", f"Add a measure: {', '.join(MEASURES)}.", shape="list"
    )


class MiningOptions(
    LayoutOptions, Thresholds, VariantOptions, ConstraintOptions, UsefulnessOptions, DatedOptions
):
    @property
    def support(self) -> Fraction:
        return Fraction(0) if self.most_frequent and not self.min_support else super().support

    @property
    def sifts_itemsets(self) -> bool:
        """Whether the levels' itemsets need more work before they are the answer."""
        filters_afterwards = bool(self.containing) and not self.containing_leads
        return (
            filters_afterwards
            or self.is_auto
            or bool(self.given("most_frequent", "keep", "customer", "min_length"))
        )

    @property
    def needs_exact_counts(self) -> bool:
        return bool(self.given("support_ratio", "max_item_support"))

    @property
    def for_rules(self) -> dict[str, object]:
        """What the steps that make rules ask of them."""
        sides = {
            "left_is_limited": bool(self.antecedent),
            "right_is_limited": bool(self.consequent or self.target),
        }
        return {
            "min_confidence": self.confidence,
            "min_lift": self.min_lift,
            "margin": self.min_improvement,
            **sides,
        }

    @property
    def count_floor(self) -> int:
        return self.min_count or (2 if self.by else super().count_floor)

    @property
    def ordered_measures(self) -> list[str]:
        return [name for name in MEASURES if name in self.measures]

    @property
    def has_findings(self) -> bool:
        return self.rules and self.findings

    @property
    def has_themes(self) -> bool:
        """A class would tie all its rules into one theme."""
        return not self.target

    @property
    def has_seasons(self) -> bool:
        """Whether the findings' weeks, and what each column explains, are wanted."""
        return True

    @property
    def sets_segments_apart(self) -> bool:
        """Whether each finding is compared with the same itemset in the other segments."""
        return self.has_findings and bool(self.by)

    @property
    def wants_expected(self) -> bool:
        """Whether every rule needs its expected count, and not only those that may be findings."""
        return "adjusted_lift" in self.measures

    @property
    def is_tested(self) -> bool:
        return self.has_findings or (self.rules and self.wants_expected)

    @property
    def allows_for_columns(self) -> bool:
        return self.is_tested and bool(self.time or self.allow_for)

    @property
    def needs_sizes(self) -> bool:
        """A class, or a row's attributes, has nothing to do with a basket's size."""
        return self.is_tested and not self.target and self.layout != "attributes"

    @property
    def needs_ids(self) -> bool:
        """Whether anything is to be looked up about the baskets that hold an itemset."""
        return bool(self.customer or self.value or self.allows_for_columns)

    @property
    def is_wide(self) -> bool:
        return self.layout in ("columns", "onehot", "attributes")

    @property
    def containing_leads(self) -> bool:
        """Whether `containing` picks the heads. Otherwise they are taken, and it filters afterwards."""
        return bool(self.containing) and not self.given("target", "item_support", "support_ratio")

    @property
    def heads_differ(self) -> bool:
        """Whether an itemset can be frequent while its subset without the head is not."""
        return bool(self.given("target", "item_support", "support_ratio", "containing"))

    def idle(self) -> dict[str, tuple[str, ...]]:
        unused = ("significance", *(() if self.wants_expected else ("allow_for",)))
        return super().idle() | (
            {"with findings turned off": unused} if self.rules and not self.findings else {}
        )

    def check(self) -> None:
        super().check()
        if self.target:
            self.refuse((*MULTIPLE_SUPPORTS, "consequent"), "with target")
        else:
            self.refuse(("class_support",), "without target")
        if self.most_frequent:
            self.refuse((*MULTIPLE_SUPPORTS, "class_support"), "with most_frequent")
        if self.is_auto:
            self.refuse((*MULTIPLE_SUPPORTS, "class_support", "most_frequent"), "with min_support auto")
        if not self.customer:
            self.refuse(("min_customers",), "without customer")
        if self.support_ratio is not None and not self.given("min_support", "min_count"):
            raise InputError("support_ratio needs min_support or min_count as its floor")
        if self.layout == "lines":
            self.refuse(
                ("basket", "item", "split", "label", "taxonomy", "one_per", "value"), "with layout lines"
            )
        if self.is_wide:
            self.refuse(("item", "split", "label", "taxonomy", "one_per"), f"with layout {self.layout}")
        elif self.layout:
            self.refuse(("drop",), "without layout columns, onehot or attributes")
        if self.layout not in (None, "attributes"):
            self.refuse(("bins", "categorical"), "without layout attributes")


class AutomaticOptions(MiningOptions):
    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> Self:
        """With no threshold, it is as if min_support auto had been given."""
        options = super().parse(given)
        thresholds = ("min_support", "min_count", "most_frequent", "class_support", *MULTIPLE_SUPPORTS)
        return options if options.given(*thresholds) else replace(options, min_support="auto")


class BasketOptions(LayoutOptions, DatedOptions):
    """For a command that reads baskets as the miner does."""

    def as_mining(self, **changes: Any) -> MiningOptions:
        """Options that read the same baskets, and give every item a code."""
        shared = {
            name: getattr(self, name) for name in self.declarations() if name in MiningOptions.declarations()
        }
        return MiningOptions(**{**shared, "min_count": 1, "findings": False, **changes})
