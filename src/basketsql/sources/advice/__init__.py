"""Judges from a sample what a source's columns are; see docs/methods/suggested-command.md."""

from basketsql.sources.advice.message import MissingColumns, required
from basketsql.sources.advice.readings import for_baskets, for_customers, for_plain_file
from basketsql.sources.advice.unused import look_at_unused_columns

__all__ = [
    "MissingColumns",
    "for_baskets",
    "for_customers",
    "for_plain_file",
    "look_at_unused_columns",
    "required",
]
