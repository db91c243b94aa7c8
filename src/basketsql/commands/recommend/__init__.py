"""`recommend`: a personal list for each customer: of products never bought, or for the next visit."""

from basketsql.commands.recommend import tables
from basketsql.declarations import (
    Command,
    DatedOptions,
    GroupingOptions,
    Options,
    column,
    columns,
    number,
    predicate,
    switch,
)
from basketsql.errors import InputError

_LONGEST_LIST = 1000


class _Recommending(Options):
    """Recommendations"""

    customer: str | None = column("Who gets a list.")
    basket: tuple[str, ...] = columns("The basket's key. Without value, spending is counted in baskets.")
    taxonomy: tuple[str, ...] = columns("The item's parents, nearest first.")
    value: str | None = column("The amount spent on each row.")
    eligible: str | None = predicate("Recommend only items whose rows all meet this.")
    repeats: bool = switch("List what each customer is likeliest to buy next, things bought before included.")
    top: int = number("Items in each list.", 10)
    holdout: str | None = predicate("Keep these rows out, and measure how many picks they hold.")


class RecommendOptions(_Recommending, GroupingOptions, DatedOptions):
    def idle(self) -> dict[str, tuple[str, ...]]:
        unused = ("clusters", "method", "taxonomy", "value")
        return super().idle() | ({"with repeats": unused} if self.repeats else {})

    def check(self) -> None:
        super().check()
        if self.top > _LONGEST_LIST:
            raise InputError(f"top is at most {_LONGEST_LIST:,}")
        if self.repeats and not self.time:
            raise InputError("repeats needs time, since recent purchases count most")


COMMAND = Command(
    package=__name__,
    job="Follow customers",
    about="Give each customer a list, with reasons: of products never bought, or for the next visit.",
    example="sales --db shop.duckdb --basket order_id --item product --customer customer_id",
    options=RecommendOptions,
    common="customer taxonomy value eligible repeats clusters top holdout",
    tables=(tables.RECOMMENDATIONS, tables.CUSTOMERS, tables.CLUSTERS),
    size="customers",
)
