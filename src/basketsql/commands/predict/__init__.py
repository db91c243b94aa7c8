"""`predict`: what a classifier says of new rows."""

from basketsql.declarations import (
    DB,
    Command,
    Field,
    RowOptions,
    RunOptions,
    columns,
    table,
)

PREDICTIONS = table(
    "predictions",
    Field("prediction", "The predicted class."),
    Field("confidence", "The confidence of the rule that decided."),
    Field("rule", "That rule, as text."),
    keys=("basket",),
)


class PredictOptions(RunOptions):
    """Rows to predict"""

    basket: tuple[str, ...] = columns("The rows' key. It is the classifier's, or else the row's number.")

    @classmethod
    def takes(cls, name: str) -> bool:
        """The classifier says what the items are."""
        return name not in ("item", "label", "item_where", "exclude")


COMMAND = Command(
    package=__name__,
    job="Predict a class",
    about="Predict the class of new rows, with a published classifier.",
    example="mart.lifestyle --db shop.duckdb --source dim_customer",
    options=PredictOptions,
    argument="name",
    flags={**DB, "source": ("SOURCE", "The table, SELECT or file to predict for.")},
    output=RowOptions,
    answers=(PREDICTIONS,),
)
