"""`predict`: what a classifier says of new rows."""

from basketsql.declarations import (
    DB,
    Command,
    EngineOptions,
    Field,
    FileOptions,
    RowOptions,
    columns,
    predicate,
    table,
)

PREDICTIONS = table(
    "predictions",
    Field("prediction", "The predicted class."),
    Field("confidence", "The confidence of the rule that decided."),
    Field("rule", "That rule, as text."),
    has_keys=True,
)


class PredictOptions(FileOptions, EngineOptions):
    """Rows to predict"""

    basket: tuple[str, ...] = columns("The rows' key. It is the classifier's, or else the row's number.")
    where: str | None = predicate("Predict only for the rows that meet this.")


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
