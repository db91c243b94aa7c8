"""`suggest`: complete carts, from rules or from the lists of `related`."""

from basketsql.declarations import (
    DB,
    Command,
    EngineOptions,
    Field,
    FileOptions,
    RowOptions,
    column,
    columns,
    items,
    number,
    table,
    usual,
)

FROM_RULES = table(
    "suggestions from rules",
    usual.ITEM,
    Field("confidence", "The confidence of the best rule that offers it."),
    Field("lift", "That rule's lift."),
    *(usual.RULE, usual.LABEL),
    has_segments=True,
    keys=("basket",),
    newer=("label",),
)
FROM_LISTS = table(
    "suggestions from related", usual.ITEM, usual.LABEL, Field("score", "Higher is better."), keys=("basket",)
)


class SuggestOptions(FileOptions, EngineOptions):
    """Carts"""

    cart: tuple[str, ...] = items("An item in the cart.")
    basket: tuple[str, ...] = columns("With carts, the key of a cart.")
    item: str | None = column("With carts, the item's column.")
    top: int | None = number("Most suggestions for a cart. From related, it is that run's top unless given.")

    def idle(self) -> dict[str, tuple[str, ...]]:
        return {"without carts": tuple(FileOptions.declarations())} if self.cart else {}


COMMAND = Command(
    package=__name__,
    job="Look into a result",
    about="Complete a cart, from published rules or related items.",
    example='mart.affinity --db shop.duckdb --cart "burger buns" --top 3',
    options=SuggestOptions,
    common="cart top",
    argument="name",
    flags={**DB, "carts": ("SOURCE", "Complete every cart in this table, SELECT or file.")},
    output=RowOptions,
    answers=(FROM_RULES, FROM_LISTS),
)
