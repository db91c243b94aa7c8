"""`mine`: frequent itemsets, association rules and findings."""

from basketsql.commands.mine import tables
from basketsql.declarations import AutomaticOptions, Command, number


class MineOptions(AutomaticOptions):
    """History"""

    keep_history: int = number("With into, the runs whose findings stay in NAME_history.", 400)


COMMAND = Command(
    package=__name__,
    job="Find what sells together",
    about="Find frequent itemsets and association rules.",
    example="sales --db shop.duckdb --basket order_id --item product",
    options=MineOptions,
    common="layout min_support min_count min_confidence max_length by customer value time window",
    tables=tables.ALL,
)
