"""The columns that several commands' tables have."""

from basketsql.declarations.tables import Field

ITEM = Field("item", "The item, in its own type.", follows="item")
LABEL = Field("label", "The item's commonest label, or else the item as text.")
COUNT = Field("count", "The baskets that hold it.")
SUPPORT = Field("support", "`count` as a share of all baskets.")
LENGTH = Field("length", "Its number of items.")
RULE = Field("rule", "The rule as text, made of labels.")
ANTECEDENT = Field("antecedent", "The items on the rule's left.", follows="item")
CONSEQUENT = Field("consequent", "The items on the rule's right.", follows="item")
OTHER = Field("other", "An item that goes with it.", follows="item")
LABELS = (Field("item_label", "The label of `item`."), Field("other_label", "The label of `other`."))
COUNT_OF_BOTH = Field("count", "The baskets that hold both.")
CUSTOMER = Field("customer", "The customer.", follows="customer")
