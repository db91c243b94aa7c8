"""`install`: mining for analysts who have only SQL."""

from basketsql.declarations import Command, Options

COMMAND = Command(
    package=__name__,
    job="Work in plain SQL",
    about="Store the mining macros in a DuckDB file.",
    example="--db shop.duckdb",
    argument=None,
    output=Options,
)
