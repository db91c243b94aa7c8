"""The tables of `classify`."""

from basketsql.declarations import Field, table, usual

CLASSIFIER = table(
    "classifier",
    Field("rank", "Its place in the list, from 1. The last row is the default class."),
    usual.RULE,
    Field("antecedent", "The items that a basket must hold, as text. The default class has none."),
    Field("class", "The class that it predicts, in its own type."),
    Field("count", "The training baskets that hold its items and have its class."),
    Field("confidence", "Of the training baskets with its items, the share that have its class."),
    Field("decides", "The training baskets for which it is the first rule that matches."),
    Field("correct", "Those of them that have its class."),
    order="rank",
)
CONFUSION = table(
    "confusion",
    Field("actual", "The true class."),
    Field("prediction", "The predicted one."),
    Field("count", "The held-out baskets."),
    order="actual prediction",
    filled_by=("holdout",),
)
CUTS = table(
    "cuts",
    Field("attribute", "A numeric column."),
    Field("cut", "A value at which it is cut."),
    Field("below", "The item of a row whose value is at most the cut."),
    Field("above", "The item of a row whose value is above it."),
    order="attribute cut",
)
