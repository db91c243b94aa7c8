"""Turns DuckDB's exceptions into ours, as one line."""

import re

import duckdb

from basketsql.errors import EngineError, Error, InputError

_CAUSED_BY_INPUT = (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError)
# The last two are from Windows, where only DuckDB's own words are in English on every machine.
_LOCKED = re.compile("Could not set lock|being used by another process|File is already open in")


def translated(error: duckdb.Error) -> Error:
    lines = [line.strip() for line in str(error).splitlines()]
    hints = [line for line in lines[1:3] if line.startswith(("Did you mean", "Candidate bindings"))]
    message = " ".join([re.sub(r"^[\w ]* Error: ", "", lines[0] if lines else ""), *hints])
    if isinstance(error, duckdb.OutOfMemoryException):
        if "max_temp_directory_size" in str(error):
            return EngineError(
                "the temp directory is full; give temp_directory more room, or raise memory_limit"
            )
        return EngineError(f"out of memory ({message}); raise memory_limit, or lower threads")
    if _LOCKED.search(str(error)):
        named, holder = re.search(r'Cannot open file "(.+?)"', message), re.search(r"PID \d+", str(error))
        process = f"another process ({holder[0]})" if holder else "another process"
        return EngineError(f"{named[1] if named else 'the database'} is locked by {process}")
    if isinstance(error, duckdb.TransactionException) and "conflict" in message.lower():
        return EngineError(f"another connection is changing the same tables ({message}); try again")
    if message.startswith("CSV Error") and "Invalid unicode" in str(error):
        file = next((line.removeprefix("file = ") for line in lines if line.startswith("file = ")), "a file")
        return InputError(
            f"{file} is not UTF-8 text; save it as UTF-8, or in your SQL give its encoding, "
            f"as in read_csv('{file}', encoding = 'latin-1')"
        )
    if message.startswith("CSV Error"):
        details = [
            line for line in lines if line.startswith(("Original Line", "Expected Number", "Value with"))
        ]
        return InputError("; ".join([message, *details]).replace("Number of Columns", "number of cells"))
    if isinstance(error, _CAUSED_BY_INPUT) or "not a valid DuckDB database" in message:
        return InputError(message)
    return EngineError(message)
