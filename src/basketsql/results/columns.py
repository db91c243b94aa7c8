"""The result tables, declared once: their columns, what each means, and the order of their rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from basketsql.errors import InputError
from basketsql.options.mining import MEASURES

Follows = Literal["item", "value", "customer"]


@dataclass(frozen=True)
class Field:
    name: str
    meaning: str
    # The options without which the column is left out, joined by " and ".
    needs: str | None = None
    # The option whose column gives this one its type, or the type of its elements.
    follows: Follows | None = None

    def is_there(self, options: Mapping[str, Any]) -> bool:
        if self.needs == "measures":
            return self.name in options.get("measures", ())
        return self.needs is None or all(map(options.get, self.needs.split(" and ")))


@dataclass(frozen=True)
class ResultTable:
    command: str
    fields: tuple[Field, ...]
    # Sorted by these, descending; then by segment; then by these, ascending.
    best: tuple[str, ...]
    ties: tuple[str, ...]
    # Whether the `by` columns stand before these.
    has_segments: bool = False
    # The option without which the table is left out.
    needs: str | None = None
    # How its published name ends, if not in its key. Two commands' tables may share an ending.
    ending: str | None = None
    # The options without which it is there, but empty.
    filled_by: tuple[str, ...] = ()
    # Whether a run adds to its rows, and does not replace them.
    is_appended: bool = False
    # Last columns that a stored table may lack. A `by` column with one of their names gets by_ in front.
    newer: tuple[str, ...] = ()

    def check_filled(self, name: str, options: Mapping[str, Any]) -> None:
        if not all(map(options.get, self.filled_by)):
            raise InputError(f"show cannot be {name} for a run without {' and '.join(self.filled_by)}")

    @property
    def first(self) -> str | None:
        return self.fields[0].name if self.fields else None

    def names(self, options: Mapping[str, Any] | None = None) -> tuple[str, ...]:
        """Its columns under these options, or all that it can have."""
        return tuple(each.name for each in self.fields if options is None or each.is_there(options))

    def required(self, options: Mapping[str, Any] | None = None) -> tuple[str, ...]:
        """The columns that every release has written. No `by` column may have one of their names."""
        return tuple(name for name in self.names(options) if name not in self.newer)

    def segment_names(self, by: Iterable[str], options: Mapping[str, Any]) -> list[str]:
        """The `by` columns' names here. Findings and themes put by_ before one that either has a use for."""
        pair = (TABLES["findings"], TABLES["themes"])
        taken = [name for table in pair if self in pair for name in table.names(options)]
        taken += self.names() if self.is_appended else self.newer
        return [f"by_{name}" if name.lower() in taken else name for name in by if self.has_segments]


_ITEM = Field("item", "The item, in its own type.", follows="item")
_LABEL = Field("label", "The item's commonest label, or else the item as text.")
_COUNT = Field("count", "The baskets that hold it.")
_SUPPORT = Field("support", "`count` as a share of all baskets.")
_LENGTH = Field("length", "Its number of items.")
_RULE_ID = Field("rule_id", "A key for the rule that is the same on every run.")
_RULE = Field("rule", "The rule as text, made of labels.")
_ANTECEDENT = Field("antecedent", "The items on the rule's left.", follows="item")
_CONSEQUENT = Field("consequent", "The items on the rule's right.", follows="item")
_CONFIDENCE = Field("confidence", "Of the baskets with the left side, the share that hold the right too.")
_LIFT = Field("lift", "`confidence` over the right side's share of all baskets.")
_LIFT_LOW = Field("lift_low", "Lift, marked down where few baskets stand behind it.")
_CUSTOMERS = Field("customers", "The different customers behind it.", needs="customer")
_SUPPORTERS = Field("count", "The customers who bought it in this order.")
_SHARE_OF_CUSTOMERS = Field("support", "`count` as a share of all customers.")
_CUSTOMER = Field("customer", "The customer.", follows="customer")
_CLUSTER = Field("cluster", "A group of customers who spend alike. The largest is 1.")

_RULES = (
    *(_RULE_ID, _RULE, _ANTECEDENT, _CONSEQUENT),
    Field("count", "The baskets that hold both sides."),
    Field("antecedent_count", "The baskets that hold the left side."),
    Field("consequent_count", "The baskets that hold the right side."),
    Field("total_baskets", "All baskets, or all those of the segment."),
    *(_SUPPORT, _CONFIDENCE, _LIFT, _LIFT_LOW),
    Field("leverage", "`support` less what independent sides would give."),
    Field("conviction", "How many times more often the rule would fail if its sides were independent."),
    _CUSTOMERS,
    Field("consequent_value", "The right side's value in the rule's baskets.", "value", "value"),
    Field("rule_value", "Both sides' value in the rule's baskets.", "value", "value"),
    Field("basket_value", "The whole value of the rule's baskets.", "value", "value"),
    *(Field(name, meaning, "measures") for name, meaning in MEASURES.items()),
)
_THEME = Field("theme", "The theme's number. The theme with the strongest finding is 1.")
_FINDINGS = (
    Field("rank", "Its place in its segment, from 1, with the strongest evidence first."),
    *(_RULE_ID, _RULE, _ANTECEDENT, _CONSEQUENT),
    Field("count", "The baskets that hold all its items."),
    *(_CONFIDENCE, _LIFT),
    Field("items", "Both sides, sorted.", follows="item"),
    Field("expected", "The baskets that its parts and the baskets' sizes predict."),
    Field("adjusted_lift", "`count` over `expected`."),
    Field("excess", "`count` less `expected`."),
    Field(
        "p_value", "The chance of such evidence by luck, among all the itemsets that could have been found."
    ),
    Field("theme", "The theme that holds all its items, or NULL."),
    _CUSTOMERS,
    Field("excess_value", "`excess` times the right side's mean value in those baskets.", "value"),
    Field(
        "elsewhere_lift",
        "Its `adjusted_lift` in all the other segments together, frequent there or not.",
        "by",
    ),
    Field("is_distinctive", "Whether it is stronger here than elsewhere, beyond chance.", "by"),
)
_OTHER = Field("other", "An item that goes with it.", follows="item")
_LABELS = (Field("item_label", "The label of `item`."), Field("other_label", "The label of `other`."))
_COUNT_OF_BOTH = Field("count", "The baskets that hold both.")
_PLACE = Field("rank", "The place in the item's list, from 1.")
_RELATED = (
    *(_ITEM, _PLACE, _OTHER, *_LABELS, _COUNT_OF_BOTH),
    Field(
        "score", "How strongly `other` goes with `item`. It is 0 for a best seller that only fills the list."
    ),
    Field("basis", "Whose baskets say so: `item`, the column of one of its parents, or `popular`."),
    Field("gain", "How much larger a share `other` has among the item's companions than among all items."),
)
_ALTERNATIVES = (
    *(_ITEM, _PLACE, Field("other", "An item under the same nearest parent.", follows="item"), *_LABELS),
    Field("customers", "The customers who bought both, at any time."),
    Field("score", "When the item's buyers take something else under its parent, the share that is `other`."),
)
_RELATED_ITEMS = (
    *(_ITEM, _LABEL, _COUNT),
    Field("customers", "The customers who bought it.", "customer"),
    Field(
        "exclusive_customers",
        "Those who bought nothing else under its nearest parent. NULL if it has no parent.",
        "customer and taxonomy",
    ),
    Field("value", "The value of its own rows.", "value", "value"),
    Field("exclusive_value", "The part of `value` from its exclusive customers, or NULL.", "value", "value"),
    Field("basket_value", "The whole value of the baskets that hold it.", "value", "value"),
)
_PAIRS = (
    *(_ITEM, _OTHER, *_LABELS, _COUNT_OF_BOTH),
    _SUPPORT,
    Field("confidence", "Of the baskets with `item`, the share that hold `other` too."),
    Field("lift", "`confidence` over the share of all baskets that hold `other`."),
    _LIFT_LOW,
)
_CHANGES = (
    *(_ANTECEDENT, _CONSEQUENT, _RULE),
    *(
        Field(f"{name}_{period}", f"The rule's {name} in the `{period}` period.")
        for name in ("count", "support", "confidence", "lift")
        for period in ("before", "after")
    ),
    Field("z", "How far the link between its sides has changed, in standard errors."),
    Field("growth", "`support_after` over `support_before`; infinity if that is 0."),
    Field("growth_z", "How far its support has changed, in standard errors."),
    Field(
        "change", "`stronger` or `weaker` by `z`; else `grew` or `shrank`; NULL if chance could explain it."
    ),
    Field("is_finding", "Whether its items are a finding in either period."),
)
_SEQUENCE_RULES = (
    _RULE,
    Field("antecedent", "The earlier visits, each a list of items.", follows="item"),
    Field("consequent", "The items of the last visit.", follows="item"),
    _SUPPORTERS,
    Field("antecedent_count", "The customers who made the earlier visits."),
    Field("reverse_count", "For two visits, the customers who made them the other way round."),
    _SHARE_OF_CUSTOMERS,
    Field("confidence", "`count` over `antecedent_count`."),
    Field("lift", "`confidence` over the share of customers who ever bought the right side."),
    Field("lift_low", "Lift, marked down where few customers stand behind it."),
)
_RECOMMENDATIONS = (
    _CUSTOMER,
    Field("rank", "The place in the customer's list, from 1."),
    *(_ITEM, _LABEL),
    Field("score", "What the list is sorted by. Higher is better."),
    Field("reason", "Why this item is offered, in words."),
)
_CLASSIFIER = (
    Field("rank", "Its place in the list, from 1. The last row is the default class."),
    _RULE,
    Field("antecedent", "The items that a basket must hold, as text. The default class has none."),
    Field("class", "The class that it predicts, in its own type."),
    Field("count", "The training baskets that hold its items and have its class."),
    Field("confidence", "Of the training baskets with its items, the share that have its class."),
    Field("decides", "The training baskets for which it is the first rule that matches."),
    Field("correct", "Those of them that have its class."),
)
_CUTS = (
    Field("attribute", "A numeric column."),
    Field("cut", "A value at which it is cut."),
    Field("below", "The item of a row whose value is at most the cut."),
    Field("above", "The item of a row whose value is above it."),
)
_RUNS = (
    Field("run_id", "The run's id, as in its summary."),
    Field("finished_at", "When it was published, in UTC."),
    Field("options", "Its command, source and options, as JSON."),
    Field("summary", "Its summary, as JSON."),
    Field("format_version", "The format of the tables that it wrote."),
)
_HISTORY = (
    *_RUNS[:2],
    *(_RULE_ID, _RULE, _FINDINGS[0]),
    Field("count", "The baskets that held all its items."),
    Field("total_baskets", "All baskets, or all those of the segment."),
    Field("adjusted_lift", "`count` over what its parts and the baskets' sizes predicted."),
    Field("finding_id", "A key for its segment and items, which stays if its rule turns round."),
    Field("items", "Its items, as text."),
    Field("customers", "The different customers behind it, if the run had `customer`."),
    Field("is_new", "Whether this run counted it as new."),
    Field("support_before", "Until it counts as new, the most that its support was before it appeared."),
    Field("peak_support", "Its highest support since it appeared."),
)

# By their keys, which are mostly the endings of their published names.
TABLES = {
    "items": ResultTable("mine", (_ITEM, _LABEL, _COUNT, _SUPPORT), ("count",), ("item",), True),
    "itemsets": ResultTable(
        "mine",
        (Field("items", "The items, sorted.", follows="item"), _LENGTH, _COUNT, _SUPPORT, _CUSTOMERS),
        ("count",),
        ("length", "items"),
        True,
    ),
    "rules": ResultTable("mine", _RULES, ("lift_low", "count"), ("rule", "rule_id"), True),
    "findings": ResultTable("mine", _FINDINGS, (), ("rank",), True),
    "themes": ResultTable(
        "mine",
        (_THEME, Field("name", "Its three leading items' labels."), _ITEM, _LABEL),
        (),
        ("theme", "item"),
        True,
    ),
    "rule_items": ResultTable(
        "mine",
        (_RULE_ID, Field("side", "`antecedent` or `consequent`."), _ITEM, _LABEL),
        (),
        ("rule_id", "side", "item"),
        True,
    ),
    "pairs": ResultTable("mine", _PAIRS, (), ("item", "other"), True),
    "parents": ResultTable(
        "mine",
        (_ITEM, _LABEL, Field("parent", "An item that stands above it in the taxonomy.")),
        (),
        ("item", "parent"),
        needs="taxonomy",
    ),
    "changes": ResultTable(
        "compare",
        _CHANGES,
        ("z", "count_after"),
        ("rule", "antecedent", "consequent"),
        True,
        newer=("growth", "growth_z", "change", "is_finding"),
    ),
    "sequences": ResultTable(
        "sequences",
        (
            Field("sequence", "The visits in order, each a list of items.", follows="item"),
            *(_LENGTH, _SUPPORTERS, _SHARE_OF_CUSTOMERS),
        ),
        ("count",),
        ("length", "sequence"),
    ),
    "sequence_rules": ResultTable(
        "sequences", _SEQUENCE_RULES, ("lift_low", "count"), ("rule", "antecedent", "consequent")
    ),
    "sequence_items": ResultTable(
        "sequences",
        (_ITEM, _LABEL, Field("count", "The customers who bought it."), _SHARE_OF_CUSTOMERS),
        ("count",),
        ("item",),
    ),
    "recommendations": ResultTable("recommend", _RECOMMENDATIONS, (), ("customer", "rank")),
    "customers": ResultTable("recommend", (_CUSTOMER, _CLUSTER), (), ("customer",)),
    "clusters": ResultTable(
        "recommend",
        (
            _CLUSTER,
            Field("customers", "How many customers it has."),
            Field("description", "Where its members spend more than others do."),
        ),
        (),
        ("cluster",),
    ),
    "related": ResultTable("related", _RELATED, (), ("item", "rank")),
    "alternatives": ResultTable(
        "related", _ALTERNATIVES, (), ("item", "rank"), filled_by=("customer", "taxonomy")
    ),
    "related_items": ResultTable("related", _RELATED_ITEMS, ("count",), ("item",), ending="items"),
    # It has only the segments and the keys.
    "baskets": ResultTable("baskets", (), (), (), True),
    "basket_customers": ResultTable(
        "baskets",
        (_CUSTOMER, Field("baskets", "Their baskets that hold all of `holding`.")),
        ("baskets",),
        ("customer",),
        ending="customers",
        filled_by=("customer",),
    ),
    "classifier": ResultTable("classify", _CLASSIFIER, (), ("rank",)),
    "confusion": ResultTable(
        "classify",
        (
            Field("actual", "The true class."),
            Field("prediction", "The predicted one."),
            Field("count", "The held-out baskets."),
        ),
        (),
        ("actual", "prediction"),
        filled_by=("holdout",),
    ),
    "cuts": ResultTable("classify", _CUTS, (), ("attribute", "cut")),
    "history": ResultTable("", _HISTORY, ("finished_at",), ("rank", "rule_id"), True, is_appended=True),
    "runs": ResultTable("", _RUNS, ("finished_at",), ("run_id",)),
}
# What `suggest` gives, after the segments and the carts' keys.
RULE_SUGGESTIONS = ("item", "confidence", "lift", "rule", "label")
LIST_SUGGESTIONS = ("item", "label", "score")
# What `predict` gives, after the keys.
PREDICTIONS = ("prediction", "confidence", "rule")


def ending_of(key: str) -> str:
    return TABLES[key].ending or key


def tables_of(command: str, options: Mapping[str, Any] | None = None) -> dict[str, str]:
    """A result's tables under these options, or all that it can have, each with its key in TABLES."""
    own = {
        ending_of(suffix).removeprefix("sequence_"): suffix
        for suffix, table in TABLES.items()
        if table.command == command and (options is None or not table.needs or options.get(table.needs))
    }
    # Repeats are some of the rules, and are not published apart.
    return own | ({"repeats": "sequence_rules"} if command == "sequences" else {})


def main_table(command: str, options: Mapping[str, Any]) -> str:
    """The table that is shown unless another is asked for, by the result's name for it."""
    if options.get("rules") is False:
        return "sequences" if command == "sequences" else "itemsets"
    if command in ("related", "baskets"):
        return command
    return {"compare": "changes", "recommend": "recommendations", "classify": "classifier"}.get(
        command, "rules"
    )
