"""`sql`: a run of `mine` as one standalone SELECT."""

from basketsql.declarations import Command, Limits, MiningOptions, Options, option, values
from basketsql.errors import InputError

# The options of the miner that one statement can honour.
_OF_FINDINGS = ("significance", "customer", "min_customers")
_HONOURED = (
    *("basket", "item", "by", "label", "where", "basket_where", "item_where", "exclude", *_OF_FINDINGS),
    *("min_support", "min_count", "min_confidence", "min_lift", "max_consequent", "max_length"),
    *Limits.declarations(),
)


class SqlOptions(MiningOptions):
    """Statement"""

    show: str = option(
        values.choice("rules", "itemsets", "findings"),
        "rules|itemsets|findings",
        "What the SELECT gives. Findings need max_length 2.",
        "rules",
    )
    dialect: str | None = option(
        values.choice("duckdb", "postgres", "spark"), "duckdb|postgres|spark", "The engine that is to run it."
    )

    @classmethod
    def takes(cls, name: str) -> bool:
        return name in (*_HONOURED, "show", "dialect")

    def idle(self) -> dict[str, tuple[str, ...]]:
        of_rules = ("min_confidence", "min_lift", "max_consequent", "max_rules")
        return {"with show itemsets": of_rules} if self.show == "itemsets" else {}

    def check(self) -> None:
        self.require("item", "max_length")
        self.refuse_auto("sql")
        if self.show != "findings":
            self.refuse(_OF_FINDINGS, "without show findings")
        elif self.max_length != 2:
            raise InputError("show findings needs max_length 2 in one statement; for longer ones, use mine")
        if not self.customer:
            self.refuse(("min_customers",), "without customer")
        if self.max_length and self.max_length > 30:
            raise InputError("max_length is at most 30 in one statement; use mine, or the installed macros")


COMMAND = Command(
    package=__name__,
    job="Work in plain SQL",
    about="Print a run of mine as one standalone SELECT.",
    example="sales --basket order_id --item product --max-length 3",
    options=SqlOptions,
    common="show dialect by label min_support min_count min_confidence max_length",
    flags={"db": ("FILE|URL", "Check names against this database.")},
    output=Options,
)
