"""Makes a command's Python function from its declaration."""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

from basketsql.declarations import Command, RunOptions
from basketsql.engines import connected
from basketsql.runs.result import Result, result_class
from basketsql.runs.run import Run
from basketsql.sources.advice import MissingColumns
from basketsql.sources.files import formats

_SOURCE = "source: A table or view, a SELECT, a file, folder or glob, a DuckDB relation, or a data frame."
_DB = (
    "db: A DuckDB file's path or connection, a postgresql:// URL or psycopg connection, "
    "or a SparkSession or sc:// URL."
)


@cache
def function_of(command: Command) -> Callable[..., Any]:
    if not command.tables:
        return cast(Callable[..., Any], getattr(command.module("run"), command.name))

    def function(source: Any, *, db: Any = None, **given: Any) -> Result:
        options = cast(RunOptions, command.options.parse(given))
        if db is None and type(source).__module__.startswith("pyspark"):
            db = getattr(source, "sparkSession", None)
        write = options.into is not None
        with connected(db, options, write=write, create=write and formats.is_file(source)) as workspace:
            try:
                return cast(Result, command.module("run").work(Run(command, workspace, source, db, options)))
            except MissingColumns as missing:
                raise missing.with_command(command, source, db, given) from None

    function.__doc__ = f"{command.about}\n\n{_SOURCE}\n{_DB}\n    Left out, it is an in-memory DuckDB."
    function.__name__ = function.__qualname__ = command.name
    function.__module__, function.__annotations__["return"] = "basketsql", result_class(command)
    return command.options.documents(function)
