"""`demo`: build the demo warehouse and mine it."""

from basketsql.declarations import Command, Options

COMMAND = Command(
    package=__name__,
    job="Try it",
    about="Build a small grocer's warehouse, and mine it.",
    example="--db shop.duckdb",
    argument=None,
    flags={"db": ("FILE", "Keep the warehouse, and its rules, in this new DuckDB file.")},
    output=Options,
)
