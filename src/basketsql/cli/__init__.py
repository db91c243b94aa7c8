"""The command line. It imports the library inside each command, so that --help is instant."""

import os
import signal
import sys
from typing import NoReturn

import click

from basketsql.cli.commands import commands
from basketsql.cli.text import one_line
from basketsql.errors import Error, InputError

_INTERRUPTED = 130


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"error: {one_line(message)}", err=True)
    sys.exit(status)


def main() -> None:
    # A scheduler's SIGTERM cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with commands.make_context("basketsql", sys.argv[1:] or ["--help"]) as context:
            commands.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), InputError.exit_status)
    except Error as error:
        _fail(str(error), error.exit_status)
    except KeyboardInterrupt as interrupt:
        _fail("; ".join(["interrupted", *interrupt.args]), _INTERRUPTED)
    except BrokenPipeError:
        # The reader, such as head, has had enough. Python would complain again as it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
