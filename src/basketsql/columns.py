"""The columns of each result table, for refusing a mistaken name before any work is done."""

ITEMS = ("item", "label", "count", "support")
ITEMSETS = ("items", "length", "count", "support")
RULES = (
    *("rule_id", "rule", "antecedent", "consequent", "count", "antecedent_count", "consequent_count"),
    *("total_baskets", "support", "confidence", "lift", "lift_low", "leverage", "conviction"),
)
RULE_ITEMS = ("rule_id", "side", "item", "label")
PAIRS = ("item", "other", "item_label", "other_label", "count", "support", "confidence", "lift", "lift_low")
