"""`compare`: how rules moved between two sets of baskets."""

from basketsql.commands.compare import tables
from basketsql.declarations import AutomaticOptions, Command, Options, option, predicate, values


class PeriodOptions(Options):
    """Periods"""

    before: str | None = predicate("The rows of the first period.")
    after: str | None = predicate("The rows of the second period.")
    before_label: str | None = option(
        values.text, "LABEL", "What screens and the report call the first period."
    )
    after_label: str | None = option(values.text, "LABEL", "What they call the second.")


class CompareOptions(PeriodOptions, AutomaticOptions):
    @classmethod
    def takes(cls, name: str) -> bool:
        return name not in ("most_frequent", "rules", "findings")

    @property
    def has_themes(self) -> bool:
        return False

    @property
    def has_seasons(self) -> bool:
        return False

    @property
    def sets_segments_apart(self) -> bool:
        return False

    def idle(self) -> dict[str, tuple[str, ...]]:
        return super().idle() | {"in compare, which has no column for it": ("keep", "value", "measures")}

    def check(self) -> None:
        self.require("before", "after")
        super().check()


COMMAND = Command(
    package=__name__,
    job="Find what sells together",
    about="Show what changed between two sets of baskets.",
    example='sales --db shop.duckdb --basket order_id --item product --before "month<7" --after "month>6"',
    options=CompareOptions,
    common="before after min_support min_count max_length by customer",
    tables=(tables.CHANGES, tables.ITEM_CHANGES),
)
