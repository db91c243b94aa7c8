"""Hands a result over as the output options ask."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from basketsql.cli import exporting, own_files
from basketsql.cli.printing import print_screen
from basketsql.errors import InputError
from basketsql.options.output import JobOptions, OutputOptions, split_direction
from basketsql.options.values import several
from basketsql.results.columns import TABLES, main_table, tables_of
from basketsql.results.leading import hit_rates, lead
from basketsql.results.leads.classifier import accuracy
from basketsql.results.listing import no_such_column
from basketsql.results.local_copy import on_duckdb
from basketsql.results.result import Result
from basketsql.results.screen import View, first_screen
from basketsql.storage.safe_files import check_replaceable, check_target, replacing

_PRINTED_ROWS = 20


def _segment_names(settings: dict[str, Any]) -> list[str]:
    """A segment's name is a column's, or ends an expression. `baskets` gives its keys in the same way."""
    given = list(several(settings.get("by", ())))
    if settings.keys() & {"holding", "lacking"}:
        keys = several(settings.get("basket", ()))
        given += [*keys, *(f"basket_{n + 1}" for n in range(len(keys)))] if keys else ["row"]
    return [re.split(r'\sas\s+"?', str(each).lower().strip('" '))[-1] for each in given]


def check_names(
    command: str, output: OutputOptions, settings: dict[str, Any], options: Mapping[str, Any] | None
) -> None:
    """Refuse these before the run, so that a slip costs no time and changes nothing."""
    tables, main = tables_of(command, settings), main_table(command, settings)
    if output.show and output.show not in tables:
        raise InputError(
            f"show must be one of {', '.join(dict.fromkeys([main, *tables]))}, not {output.show!r}"
        )
    if output.show in ("findings", "themes") and settings.get("findings") is False:
        raise InputError(f"show cannot be {output.show} with findings turned off")
    if output.show:
        TABLES[tables[output.show]].check_filled(output.show, settings)
    if output.order_by:
        name = split_direction(output.order_by)[0]
        known = TABLES[tables[output.show or main]].names(options)
        if name.lower() not in (*known, *_segment_names(settings)):
            raise no_such_column(name, tables[output.show or main], known)


def check_files(output: OutputOptions, settings: dict[str, Any]) -> None:
    inputs = {"source": settings.get("source"), "database": settings.get("db")}
    inputs |= {"support table": settings.get("item_support"), "carts": settings.get("carts")}
    if isinstance(output, JobOptions):
        inputs["job file"] = output.config
        if output.summary:
            check_target("summary", output.summary, {**inputs, "output": output.output})
            check_replaceable("summary", output.summary, own_files.is_summary)
    if output.output:
        check_target("output", output.output, inputs)
        is_ours = _recogniser(
            output.output, _segment_names(settings), keys_alone=bool(settings.keys() & {"holding", "lacking"})
        )
        # Other commands learn their segments only from what is published, and take no time to refuse.
        if isinstance(output, JobOptions):
            check_replaceable("output", output.output, is_ours)


def _recogniser(name: str, keys: Sequence[str], *, keys_alone: bool) -> Callable[[Path], bool]:
    return partial(own_files.is_table, format=exporting.format_of(name), keys=keys, keys_alone=keys_alone)


def deliver(view: View, output: OutputOptions) -> None:
    listing = replace(view.listing, limit=output.limit)
    if output.order_by:
        listing = listing.ordered_by(output.order_by)
    if output.output or output.format in ("csv", "json"):
        with on_duckdb(listing) as (local, _):
            if output.output:
                is_ours = _recogniser(
                    output.output, listing.segment_names, keys_alone=listing.suffix == "baskets"
                )
                with replacing("output", output.output, is_ours) as draft:
                    exporting.write(local, draft, exporting.format_of(output.output))
            if output.format in ("csv", "json"):
                exporting.print_rows(local, output.format)
                return
    rows = _PRINTED_ROWS if output.limit is None else output.limit
    print_screen(first_screen(replace(view, listing=listing), rows))


def deliver_result(result: Result, output: JobOptions) -> None:
    summary = result.summary
    if output.summary:
        with replacing("summary", output.summary, own_files.is_summary) as draft:
            draft.write_text(json.dumps(summary, indent=2) + "\n", encoding="utf-8")
    if output.leaves_the_choice:
        with result.reading() as reader:
            deliver(lead(reader), output)
    else:
        deliver(result.view(output.show), output)
    holdout = summary.get("holdout")
    if holdout and holdout.get("customers"):
        figures = (
            f"{holdout['precision']:.2%}, against {holdout['popularity_precision']:.2%} for popularity alone"
        )
        click.echo(f"holdout precision: {figures}", err=True)
    elif holdout and "hit_rate" in holdout and not output.leaves_the_choice:
        click.echo(hit_rates(holdout), err=True)
    elif "accuracy" in summary and not output.leaves_the_choice:
        click.echo(accuracy(summary), err=True)
