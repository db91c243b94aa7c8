"""What can go wrong, and the exit status that each kind has on the command line."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


def without_passwords(message: str) -> str:
    """An address gets quoted back, and may hold a password, a key or a signature."""
    message = re.sub(r"(://[^\s'\"?]*\?)[^\s'\"]*=[^\s'\"]+", r"\1***", message)
    message = re.sub(r"://[^\s'\"/:]+@", "://***@", message)
    message = re.sub(r"(://[^:/\s]*:)\S*@", r"\1***@", message)
    return re.sub(r"\b(password|token)=('[^']*'|[^\s&;]+)", r"\1=***", message)


class Error(Exception):
    """The base of every error that basketsql raises."""

    exit_status = 1

    def __init__(self, message: str) -> None:
        super().__init__(without_passwords(message).replace("\n", "\\n"))


class InputError(Error):
    """An option, a name or the data is wrong."""

    exit_status = 2


class LimitError(Error):
    """The run would pass a limit."""

    exit_status = 3


class EngineError(Error):
    """The database is locked, unreachable, or out of memory or disk."""

    exit_status = 4


def nearest(name: str, names: Iterable[str]) -> str:
    """The names most like a misspelt one, as the end of an error message."""
    by_folded = {known.casefold(): known for known in names}
    close = get_close_matches(name.casefold(), by_folded, n=5, cutoff=0)
    return "; nearest: " + ", ".join(by_folded[match] for match in close) if close else ""
