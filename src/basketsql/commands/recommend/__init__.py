"""`recommend`: a personal list of never-bought products for each customer."""

from basketsql.commands.recommend import tables
from basketsql.declarations import Command, DatedOptions, Options, column, columns, number, predicate
from basketsql.errors import InputError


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


class RecommendOptions(_Recommending, DatedOptions):
    def check(self) -> None:
        super().check()
        for name, most in (("clusters", 200), ("top", 1000)):
            if (getattr(self, name) or 0) > most:
                raise InputError(f"{name} is at most {most:,}")


COMMAND = Command(
    package=__name__,
    job="Follow customers",
    about="Give each customer a list of products never bought, each with a reason.",
    example="sales --db shop.duckdb --basket order_id --item product --customer customer_id",
    options=RecommendOptions,
    common="customer taxonomy value eligible clusters top holdout",
    tables=(tables.RECOMMENDATIONS, tables.CUSTOMERS, tables.CLUSTERS),
    size="customers",
)
