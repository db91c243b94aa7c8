"""The tables of `sequences`."""

from basketsql.declarations import Field, table, usual

_SUPPORTERS = Field("count", "The customers who bought it in this order.")
_SHARE_OF_CUSTOMERS = Field("support", "`count` as a share of all customers.")

RULES = table(
    "rules",
    usual.RULE,
    Field("antecedent", "The earlier visits, each a list of items.", follows="item"),
    Field("consequent", "The items of the last visit.", follows="item"),
    _SUPPORTERS,
    Field("antecedent_count", "The customers who made the earlier visits."),
    Field("reverse_count", "For two visits, the customers who made them the other way round."),
    _SHARE_OF_CUSTOMERS,
    Field("confidence", "`count` over `antecedent_count`."),
    Field("lift", "`confidence` over the share of customers who ever bought the right side."),
    Field("lift_low", "Lift, marked down where few customers stand behind it."),
    order="-lift_low -count rule antecedent consequent",
    ending="sequence_rules",
)
SEQUENCES = table(
    "sequences",
    Field("sequence", "The visits in order, each a list of items.", follows="item"),
    *(usual.LENGTH, _SUPPORTERS, _SHARE_OF_CUSTOMERS),
    order="-count length sequence",
)
ITEMS = table(
    "items",
    usual.ITEM,
    usual.LABEL,
    Field("count", "The customers who bought it."),
    _SHARE_OF_CUSTOMERS,
    order="-count item",
    ending="sequence_items",
)
REPEATS = table("repeats", *RULES.fields, order=RULES.order, picked_from=(RULES, "sequences/screen.repeats"))
