"""`related`: for every item, what is bought with it and what is bought in its place."""

from basketsql.commands.related import tables
from basketsql.declarations import BasketOptions, Command, Options, column, columns, number, predicate
from basketsql.errors import InputError

_LONGEST_LIST = 1000


class _Relating(Options):
    """Related items"""

    taxonomy: tuple[str, ...] = columns("The item's parents, nearest first. They fill rare items' lists.")
    customer: str | None = column("Who bought. With taxonomy, it gives the alternatives.")
    value: str | None = column("An amount on each row, summed for each item.")
    top: int = number("Items in each list.", 10)
    holdout: str | None = predicate("Keep these rows out, and measure the lists on their baskets.")
    max_basket_size: int = number("Refuse a run if a basket has over N items.", 5000)


class RelatedOptions(_Relating, BasketOptions):
    def check(self) -> None:
        if self.top > _LONGEST_LIST:
            raise InputError(f"top is at most {_LONGEST_LIST:,}")
        self.as_mining().check()


COMMAND = Command(
    package=__name__,
    job="Find what sells together",
    about="Give every item a list of what is bought with it, and in its place.",
    example="sales --db shop.duckdb --basket order_id --item product --taxonomy subclass",
    options=RelatedOptions,
    common="exclude taxonomy customer value top holdout layout",
    tables=(tables.RELATED, tables.ALTERNATIVES, tables.ITEMS),
)
