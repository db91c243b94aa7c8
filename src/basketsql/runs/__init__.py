"""A run from connecting to cleaning up, and the result that it returns."""

from basketsql.runs.functions import function_of
from basketsql.runs.result import Result, result_class
from basketsql.runs.run import Run
