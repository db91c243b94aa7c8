"""The columns of each result table, for refusing a mistaken name before any work is done."""

from basketsql.options.mining import MEASURES, MineOptions

ITEMS = ("item", "label", "count", "support")
RULE_ITEMS = ("rule_id", "side", "item", "label")
PAIRS = ("item", "other", "item_label", "other_label", "count", "support", "confidence", "lift", "lift_low")
CHANGES = (
    *("antecedent", "consequent", "rule"),
    *(
        f"{name}_{period}"
        for name in ("count", "support", "confidence", "lift")
        for period in ("before", "after")
    ),
    "z",
)


def itemsets(options: MineOptions) -> tuple[str, ...]:
    return ("items", "length", "count", "support", *(["customers"] if options.customer else []))


def rules(options: MineOptions) -> tuple[str, ...]:
    return (
        *("rule_id", "rule", "antecedent", "consequent", "count", "antecedent_count", "consequent_count"),
        *("total_baskets", "support", "confidence", "lift", "lift_low", "leverage", "conviction"),
        *(["customers"] if options.customer else []),
        *(["consequent_value", "rule_value", "basket_value"] if options.value else []),
        *(name for name in MEASURES if name in options.measures),
    )
