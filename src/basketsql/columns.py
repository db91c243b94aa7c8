"""The result tables: their order, and their columns, so that a mistaken name is refused before any work."""

from typing import NamedTuple

from basketsql.options.mining import MEASURES, MineOptions


class Usual(NamedTuple):
    # The first column after the segment's.
    first: str
    # Sorted by these, descending; then by segment; then by these, ascending.
    best: tuple[str, ...]
    ties: tuple[str, ...]


ORDERS = {
    "items": Usual("item", ("count",), ("item",)),
    "itemsets": Usual("items", ("count",), ("length", "items")),
    "rules": Usual("rule_id", ("lift_low", "count"), ("rule", "rule_id")),
    "rule_items": Usual("rule_id", (), ("rule_id", "side", "item")),
    "pairs": Usual("item", (), ("item", "other")),
    "changes": Usual("antecedent", ("z", "count_after"), ("rule", "antecedent", "consequent")),
    "sequences": Usual("sequence", ("count",), ("length", "sequence")),
    "sequence_rules": Usual("rule", ("lift_low", "count"), ("rule", "antecedent", "consequent")),
    "recommendations": Usual("customer", (), ("customer", "rank")),
    "customers": Usual("customer", (), ("customer",)),
    "clusters": Usual("cluster", (), ("cluster",)),
    "runs": Usual("run_id", ("finished_at",), ("run_id",)),
}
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
SEQUENCE_TABLES = {
    "rules": (
        "rule",
        "antecedent",
        "consequent",
        "count",
        "antecedent_count",
        "reverse_count",
        "support",
        "confidence",
        "lift",
        "lift_low",
    ),
    "sequences": ("sequence", "length", "count", "support"),
    "items": ITEMS,
}
RECOMMEND_TABLES = {
    "recommendations": ("customer", "rank", "item", "label", "score", "reason"),
    "customers": ("customer", "cluster"),
    "clusters": ("cluster", "customers", "description"),
}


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
