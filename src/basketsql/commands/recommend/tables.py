"""The tables of `recommend`."""

from basketsql.declarations import Field, table, usual

_CLUSTER = Field(
    "cluster", "A group of customers who spend alike. The largest is 1. With `repeats`, all are in it."
)

RECOMMENDATIONS = table(
    "recommendations",
    usual.CUSTOMER,
    Field("rank", "The place in the customer's list, from 1."),
    *(usual.ITEM, usual.LABEL),
    Field("score", "What the list is sorted by. Higher is better."),
    Field("reason", "Why this item is offered, in words."),
    order="customer rank",
)
CUSTOMERS = table("customers", usual.CUSTOMER, _CLUSTER, order="customer")
CLUSTERS = table(
    "clusters",
    _CLUSTER,
    Field("customers", "How many customers it has."),
    Field("description", "Where its members spend more than others do."),
    order="cluster",
)
