"""The tables of `cluster`."""

from basketsql.declarations import Field, table, usual

_CLUSTER = Field("cluster", "A group of baskets, customers or rows that are alike. The largest is 1.")

CLUSTERS = table(
    "clusters",
    _CLUSTER,
    Field("name", "What sets it apart, in a few words. No two clusters have one name."),
    Field("members", "How many members it has."),
    Field("share", "Its share of all members."),
    Field("mean_items", "The different items that a member holds, on average."),
    Field("mean_value", "The value of a member's rows, on average.", "value"),
    Field("grid_row", "Its row on the map, from 1.", "method=neural"),
    Field("grid_column", "Its column on the map, from 1.", "method=neural"),
    order="cluster",
    mark="named_clusters",
)
MEMBERS = table("members", _CLUSTER, keys=("customer", "basket"))
CLUSTER_ITEMS = table(
    "cluster_items",
    _CLUSTER,
    Field("rank", "How much the item sets the cluster apart: 1 is the most."),
    Field(
        "item",
        "The item, in its own type. With `taxonomy` it is a parent, as `column=value`.",
        follows="item",
    ),
    usual.LABEL,
    Field("share", "The share of the cluster's members that hold it."),
    Field("lift", "That share, over the share of all members that hold it."),
    order="cluster rank",
)
