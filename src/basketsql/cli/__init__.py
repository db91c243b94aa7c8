"""The command line. It imports the library inside each command, so that --help is instant."""

import atexit
import gc
import io
import os
import signal
import sys
import warnings
from typing import NoReturn

import click

from basketsql.cli.commands import commands
from basketsql.errors import EngineError, Error, InputError
from basketsql.text import one_line

_INTERRUPTED = 130


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"error: {one_line(message)}", err=True)
    sys.exit(status)


def main() -> None:
    # Looking for garbage among the modules, as they load and again at the end, is a sixth of a small run.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # A scheduler's SIGTERM cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Drivers warn their programmers, not our users.
    warnings.simplefilter("ignore")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write a redirected statement in its code page, which lacks most letters.
        sys.stdout.reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="backslashreplace")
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
    except OSError as error:
        # Python would complain again as it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader such as head may simply have had enough.
        if not isinstance(error, BrokenPipeError):
            _fail(str(error), EngineError.exit_status)
