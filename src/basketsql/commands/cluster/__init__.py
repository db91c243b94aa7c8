"""`cluster`: kinds of trip, of customer or of row."""

from basketsql.commands.cluster import tables
from basketsql.declarations import BasketOptions, Command, GroupingOptions, Options, column, columns


class _Members(Options):
    """What is grouped"""

    customer: str | None = column("Group these customers, and not the baskets.")
    taxonomy: tuple[str, ...] = columns("The item's parents, nearest first. The groups then go by them.")
    value: str | None = column("The amount spent on each row.")


class ClusterOptions(_Members, GroupingOptions, BasketOptions):
    def check(self) -> None:
        super().check()
        self.as_mining().check()


COMMAND = Command(
    package=__name__,
    job="Follow customers",
    about="Group baskets into kinds of trip, or customers into kinds of customer.",
    example="sales --db shop.duckdb --basket order_id --item product --value amount",
    options=ClusterOptions,
    common="customer taxonomy value clusters method layout",
    tables=(tables.CLUSTERS, tables.MEMBERS, tables.CLUSTER_ITEMS),
    size="members",
    unsuggested=("customer",),
)
