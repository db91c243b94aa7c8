"""`baskets`: the baskets, and the customers, behind a rule."""

from basketsql.commands import mine
from basketsql.declarations import (
    BasketOptions,
    Command,
    Field,
    Options,
    column,
    columns,
    items,
    table,
    usual,
)
from basketsql.errors import InputError

BASKETS = table("baskets", has_segments=True, keys=("basket",))
CUSTOMERS = table(
    "customers",
    usual.CUSTOMER,
    Field("baskets", "Their baskets that hold all of `holding`."),
    order="-baskets customer",
    mark="basket_customers",
    filled_by=("customer",),
)


class _Drilling(Options):
    """Baskets to find"""

    holding: tuple[str, ...] = items("The baskets hold all of these.")
    lacking: tuple[str, ...] = items("The baskets hold none of these.")
    customer: str | None = column(
        "Also list the customers who bought all of holding, and never any of lacking."
    )
    by: tuple[str, ...] = columns("A segment, as in mine. It stands before the keys.")
    taxonomy: tuple[str, ...] = columns("The item's parents, which can then be named, as in aisle=drinks.")
    target: str | None = column("A class, which can then be named, as in outcome=yes.")


class BasketsOptions(_Drilling, BasketOptions):
    def check(self) -> None:
        if not (self.holding or self.lacking):
            raise InputError("name an item in holding or in lacking")
        for one, other in (("holding", "lacking"), ("holding", "exclude"), ("lacking", "exclude")):
            if both := sorted(set(getattr(self, one)) & set(getattr(self, other))):
                raise InputError(f"{both[0]!r} is in both {one} and {other}")
        self.as_mining().check()


COMMAND = Command(
    package=__name__,
    job="Look into a result",
    about="List the baskets that hold some items and lack others, and their customers.",
    example="sales --db shop.duckdb --basket order_id --item product --holding spaghetti --lacking pesto",
    options=BasketsOptions,
    common="holding lacking customer by layout",
    tables=(BASKETS, CUSTOMERS),
    size="total_baskets",
    borrows_jobs_of=mine.COMMAND,
)
