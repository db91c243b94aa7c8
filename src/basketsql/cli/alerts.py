"""--alert-on: tells a scheduler of news by the exit status."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from basketsql.errors import InputError

_STATUS = 5


def check(wanted: Sequence[str], settings: Mapping[str, Any]) -> None:
    """An alert that could never come would pass for good news."""
    for kind in wanted:
        if not settings.get(needed := "time" if kind == "thin" else "into"):
            raise InputError(f"alert_on {kind} needs {needed}")


def raise_any(wanted: Sequence[str], summary: Mapping[str, Any]) -> None:
    told = {
        **{kind: f"{kind} findings: {summary[kind]:,}" for kind in ("new", "gone") if summary.get(kind)},
        **({"thin": f"thin days: {len(summary['thin_days']):,}"} if summary.get("thin_days") else {}),
        **({"thin": "no load has come"} if summary.get("is_stalled") else {}),
    }
    if occurred := [told[kind] for kind in wanted if kind in told]:
        click.echo(f"alert: {'; '.join(occurred)}", err=True)
        raise click.exceptions.Exit(_STATUS)
