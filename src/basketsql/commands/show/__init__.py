"""`show`: a result, or what goes with one item."""

from basketsql.declarations import Command, Options, OutputOptions, option, values


class ShowOptions(Options):
    """Product report"""

    item: str | None = option(values.item, "ITEM", "Show what goes with this item.")


COMMAND = Command(
    package=__name__,
    job="Look into a result",
    about="Print a published result, or what goes with one item.",
    example="mart.affinity --db shop.duckdb --item bread",
    options=ShowOptions,
    common="format",
    argument="name",
    output=OutputOptions,
)
