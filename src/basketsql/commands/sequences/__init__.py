"""`sequences`: what customers buy on later visits."""

from basketsql.commands.sequences import tables
from basketsql.declarations import Command, DatedOptions, Options, Thresholds, column, option, values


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
    keep: str = option(
        values.choice("all", "closed", "maximal"), "all|closed|maximal", "Which sequences to keep.", "all"
    )


class SequenceOptions(_Sequences, Thresholds, DatedOptions):
    def check(self) -> None:
        super().check()
        self.refuse_auto("sequences")


COMMAND = Command(
    package=__name__,
    job="Follow customers",
    about="Find what customers buy on later visits.",
    example="sales --db shop.duckdb --customer customer_id --time day --item product --max-length 2",
    options=SequenceOptions,
    common="customer time max_gap max_span keep min_support min_count min_confidence max_length",
    tables=(tables.RULES, tables.SEQUENCES, tables.ITEMS, tables.REPEATS),
    size="customers",
)
