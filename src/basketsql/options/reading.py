"""The options of the commands that do not mine."""

from dataclasses import dataclass

from basketsql.errors import InputError
from basketsql.options import values
from basketsql.options.common import EngineOptions, FileOptions
from basketsql.options.fields import Options, column, columns, items, number, option
from basketsql.options.mining import MineOptions

# The options of `mine` that one standalone statement can honour.
SQL_OPTIONS = (
    *(
        "basket",
        "item",
        "where",
        "basket_where",
        "item_where",
        "exclude",
        "label",
        "min_support",
        "min_count",
    ),
    *("min_confidence", "min_lift", "max_consequent", "max_length"),
    *("max_itemsets", "max_rules", "max_basket_size"),
)


@dataclass(frozen=True, kw_only=True)
class SqlOptions(MineOptions):
    """Statement"""

    show: str = option(
        values.choice("rules", "itemsets"), "rules|itemsets", "What the SELECT gives.", "rules"
    )
    dialect: str | None = option(
        values.choice("duckdb", "postgres", "spark"), "duckdb|postgres|spark", "The engine that is to run it."
    )

    @classmethod
    def takes(cls, name: str) -> bool:
        return name in (*SQL_OPTIONS, "show", "dialect")

    def idle(self) -> dict[str, tuple[str, ...]]:
        of_rules = ("min_confidence", "min_lift", "max_consequent", "max_rules")
        return {"with show itemsets": of_rules} if self.show == "itemsets" else {}

    def check(self) -> None:
        self.require("item", "max_length")
        self.refuse_auto("sql")
        if self.max_length and self.max_length > 30:
            raise InputError("max_length is at most 30 in one statement; use mine, or the installed macros")


@dataclass(frozen=True, kw_only=True)
class ShowOptions(Options):
    """Product report"""

    item: str | None = option(values.item, "ITEM", "Show what goes with this item.")


@dataclass(frozen=True, kw_only=True)
class SuggestOptions(FileOptions, EngineOptions):
    """Carts"""

    cart: tuple[str, ...] = items("An item in the cart.")
    basket: tuple[str, ...] = columns("With carts, the key of a cart.")
    item: str | None = column("With carts, the item's column.")
    top: int | None = number("Most suggestions for a cart. From related, it is that run's top unless given.")

    def idle(self) -> dict[str, tuple[str, ...]]:
        return {"without carts": tuple(FileOptions.declarations())} if self.cart else {}
