"""Runs a command from the command line, and shows what it gives."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from basketsql.cli import alerts, own_files
from basketsql.cli.delivery import check_files, deliver, key_names
from basketsql.cli.job_files import settings_from
from basketsql.cli.progress import reporting
from basketsql.declarations import Command, JobOptions, Options, OutputOptions, several, split_direction
from basketsql.errors import InputError
from basketsql.publishing import replacing
from basketsql.runs import function_of
from basketsql.screens import View, lead, table_view
from basketsql.text import inert


def _check_names(command: Command, output: OutputOptions, settings: dict[str, Any]) -> None:
    """Refuse these before the run, so that a slip costs no time and changes nothing."""
    kinds = {name: kind for name, kind in command.tables_under(settings).items() if not kind.is_appended}
    if output.show and output.show not in kinds:
        raise InputError(f"show must be one of {', '.join(kinds)}, not {output.show!r}")
    kind = kinds[output.show] if output.show else command.main_table(settings)
    options = command.options.parse(_take(dict(settings), command.options))
    if kind.switch and not getattr(options, kind.switch):
        raise InputError(f"show cannot be {kind.name} with {kind.switch} turned off")
    kind.check_filled(settings)
    if output.order_by:
        name = split_direction(output.order_by)[0]
        # Sorting by a measure is asking for it.
        if any(each.name == name.lower() and each.needs == "measures" for each in kind.fields):
            settings["measures"] = [*several(settings.get("measures", ())), name.lower()]
        elif name.lower() not in (*kind.names(options.as_json()), *key_names(command, settings)):
            raise kind.no_such_column(name, kind.names(options.as_json()))


def _take(settings: dict[str, Any], options: type[Options]) -> dict[str, Any]:
    return {name: settings.pop(name) for name in options.declarations() if name in settings}


@contextmanager
def _job(command: Command, output: JobOptions, settings: dict[str, Any]) -> Iterator[View]:
    with function_of(command)(**settings) as result, result.reading() as reader:
        if output.summary:
            with replacing("summary", output.summary, own_files.is_summary) as draft:
                draft.write_text(json.dumps(result.summary, indent=2) + "\n", encoding="utf-8")
        kind = reader.find(output.show) if output.show else None
        view = lead(reader) if output.leaves_the_choice else table_view(reader, kind)
        yield view
        # How well a model did is worth telling, whatever table was asked for.
        score = getattr(command.module("screen"), "score", lambda _: None)(result.summary)
        if score and score not in view.notes:
            click.echo(score, err=True)
    alerts.raise_any(output.alert_on, result.summary)


def run(command: Command, flags: dict[str, Any]) -> None:
    settings = settings_from(command, flags)
    output = (JobOptions if command.tables else OutputOptions).parse(_take(settings, command.output))
    if command.tables:
        if "source" not in settings:
            raise InputError("name a SOURCE: a table, a SELECT or a file")
        _check_names(command, output, settings)
    if isinstance(output, JobOptions):
        alerts.check(command, output.alert_on, settings, are_flags=bool(flags.get("alert_on")))
    check_files(command, output, settings)
    with ExitStack() as stack:
        with reporting(log_sql=output.log_sql):
            if isinstance(output, JobOptions):
                shown = stack.enter_context(_job(command, output, settings))
            else:
                shown = stack.enter_context(command.module("run").on_terminal(output, settings))
        if isinstance(shown, View):
            deliver(shown, output)
        else:
            sys.stdout.write(inert(shown, keep="\n") if sys.stdout.isatty() else shown)
