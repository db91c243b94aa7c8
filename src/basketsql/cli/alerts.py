"""--alert-on: tells a scheduler of news by the exit status."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from basketsql.declarations import Command
from basketsql.errors import InputError

_STATUS = 5


def check(command: Command, wanted: Sequence[str], settings: Mapping[str, Any], *, are_flags: bool) -> None:
    """An alert that could never come would pass for good news. A job file's may be for another command."""
    has_days, has_news = (
        "time" in command.options.declarations(),
        any(each.is_appended for each in command.tables),
    )
    for kind in wanted:
        is_possible, needed = (has_days, "time") if kind == "thin" else (has_news, "into")
        if is_possible and not settings.get(needed):
            raise InputError(f"alert_on {kind} needs {needed}")
        if are_flags and not is_possible:
            raise InputError(f"alert_on cannot be {kind} in {command.name}")


def raise_any(wanted: Sequence[str], summary: Mapping[str, Any]) -> None:
    told = {
        **{kind: f"{kind} findings: {summary[kind]:,}" for kind in ("new", "gone") if summary.get(kind)},
        **({"thin": f"thin days: {len(summary['thin_days']):,}"} if summary.get("thin_days") else {}),
        **({"thin": "no load has come"} if summary.get("is_stalled") else {}),
    }
    if occurred := [told[kind] for kind in wanted if kind in told]:
        click.echo(f"alert: {'; '.join(occurred)}", err=True)
        raise click.exceptions.Exit(_STATUS)
