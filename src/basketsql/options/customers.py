"""The options of the commands that follow customers."""

from dataclasses import dataclass

from basketsql.errors import InputError
from basketsql.options import values
from basketsql.options.common import RunOptions, Thresholds
from basketsql.options.fields import Options, column, columns, number, option, predicate


@dataclass(frozen=True, kw_only=True)
class _Sequences(Options):
    """Sequences"""

    customer: str | None = column("Whose rows make one sequence.")
    time: str | None = column("A number, date or timestamp. A customer's rows with one time are one visit.")
    layout: str | None = option(
        values.choice("long", "lines"),
        "long|lines",
        "With lines, a line is a customer and each word a visit.",
    )
    min_gap: str | None = option(
        values.duration, "GAP", "Least time between consecutive visits: 3, or 3 days."
    )
    max_gap: str | None = option(values.duration, "GAP", "Most time between consecutive visits.")
    max_span: str | None = option(values.duration, "GAP", "Most time from the first visit to the last.")
    keep: str = option(values.choice("all", "maximal"), "all|maximal", "Which sequences to keep.", "all")
    max_basket_size: int = number("Refuse a run if a visit has over N frequent items.", 20_000)


@dataclass(frozen=True, kw_only=True)
class SequenceOptions(_Sequences, Thresholds, RunOptions):
    def check(self) -> None:
        self.refuse_auto("sequences")


@dataclass(frozen=True, kw_only=True)
class _Recommending(Options):
    """Recommendations"""

    customer: str | None = column("Who gets a list.")
    basket: tuple[str, ...] = columns("The basket's key. Without value, spending is counted in baskets.")
    taxonomy: tuple[str, ...] = columns("The item's parents, nearest first.")
    value: str | None = column("The amount spent on each row.")
    eligible: str | None = predicate("Recommend only items whose rows all meet this.")
    clusters: int | None = number("Groups of customers. Left out, one for every 50 customers, and at most 9.")
    top: int = number("Items in each list.", 10)
    holdout: str | None = predicate("Keep these rows out, and measure how many picks they hold.")


@dataclass(frozen=True, kw_only=True)
class RecommendOptions(_Recommending, RunOptions):
    def check(self) -> None:
        self.require("customer", "item")
        for name, most in (("clusters", 200), ("top", 1000)):
            if (getattr(self, name) or 0) > most:
                raise InputError(f"{name} is at most {most:,}")
