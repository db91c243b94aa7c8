"""Shows the library's log on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from basketsql.text import inert, one_line


class _Lines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno >= logging.WARNING:
            message = f"warning: {one_line(message)}"
        # Looked up each time, since the spinner puts its own stream there.
        print(inert(message, keep="\n"), file=sys.stderr)


@contextmanager
def reporting(*, log_sql: bool) -> Iterator[None]:
    log = logging.getLogger("basketsql")
    handler = _Lines()
    with ExitStack() as stack:
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.DEBUG if log_sql else logging.INFO if sys.stderr.isatty() else logging.WARNING)
        log.addHandler(handler)
        stack.callback(log.removeHandler, handler)
        if sys.stderr.isatty():
            from rich.console import Console

            stack.enter_context(
                Console(stderr=True, markup=False, highlight=False, emoji=False).status("working")
            )
        yield
