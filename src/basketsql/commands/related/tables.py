"""The tables of `related`."""

from basketsql.declarations import Field, table, usual

_PLACE = Field("rank", "The place in the item's list, from 1.")

RELATED = table(
    "related",
    *(usual.ITEM, _PLACE, usual.OTHER, *usual.LABELS, usual.COUNT_OF_BOTH),
    Field(
        "score",
        "How strongly `other` goes with `item`. It is 0 for a best seller that only fills the list.",
    ),
    Field("basis", "Whose baskets say so: `item`, the column of one of its parents, or `popular`."),
    Field("gain", "How much larger a share `other` has among the item's companions than among all items."),
    order="item rank",
)
ALTERNATIVES = table(
    "alternatives",
    *(
        usual.ITEM,
        _PLACE,
        Field("other", "An item under the same nearest parent.", follows="item"),
        *usual.LABELS,
    ),
    Field("customers", "The customers who bought both, at any time."),
    Field("score", "When the item's buyers take something else under its parent, the share that is `other`."),
    order="item rank",
    filled_by=("customer", "taxonomy"),
)
ITEMS = table(
    "items",
    *(usual.ITEM, usual.LABEL, usual.COUNT),
    Field("customers", "The customers who bought it.", "customer"),
    Field(
        "exclusive_customers",
        "Those who bought nothing else under its nearest parent. NULL if it has no parent.",
        "customer and taxonomy",
    ),
    Field("value", "The value of its own rows.", "value", "value"),
    Field("exclusive_value", "The part of `value` from its exclusive customers, or NULL.", "value", "value"),
    Field("basket_value", "The whole value of the baskets that hold it.", "value", "value"),
    order="-count item",
    mark="related_items",
)
