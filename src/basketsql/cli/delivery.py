"""Hands a result over as the output options ask."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from basketsql.cli import exporting, own_files
from basketsql.cli.printing import print_screen
from basketsql.declarations import Command, JobOptions, OutputOptions, ResultTable, name_of, several
from basketsql.publishing import check_replaceable, check_target, replacing
from basketsql.results import on_duckdb
from basketsql.screens import View, first_screen

_PRINTED_ROWS = 20


def key_names(command: Command, settings: dict[str, Any]) -> list[str]:
    """What stands before a table's own columns. A segment's name is a column's, or ends an expression."""
    given = list(several(settings.get("by", ())))
    for keys in (kind.key_texts(settings) for kind in command.tables):
        given += [*keys, *(f"basket_{n + 1}" for n in range(len(keys)))]
    return [name_of(str(each)) for each in given]


def check_files(command: Command, output: OutputOptions, settings: dict[str, Any]) -> None:
    inputs = {"source": settings.get("source"), "database": settings.get("db")}
    inputs |= {"support table": settings.get("item_support"), "carts": settings.get("carts")}
    if isinstance(output, JobOptions):
        inputs["job file"] = output.config
        if output.summary:
            check_target("summary", output.summary, {**inputs, "output": output.output})
            check_replaceable("summary", output.summary, own_files.is_summary)
    if output.output:
        check_target("output", output.output, inputs)
        is_ours = _recogniser(output.output, key_names(command, settings), command.tables)
        # Other commands learn their segments only from what is published, and take no time to refuse.
        if command.tables:
            check_replaceable("output", output.output, is_ours)


def _recogniser(
    name: str, keys: Sequence[str], kinds: Iterable[ResultTable | None]
) -> Callable[[Path], bool]:
    keys_alone = any(kind and not kind.fields for kind in kinds)
    return partial(own_files.is_table, format=exporting.format_of(name), keys=keys, keys_alone=keys_alone)


def deliver(view: View, output: OutputOptions) -> None:
    listing = replace(view.listing, limit=output.limit)
    if output.order_by:
        listing = listing.ordered_by(output.order_by)
    if output.output or output.format in ("csv", "json"):
        with on_duckdb(listing) as (local, _):
            if output.output:
                is_ours = _recogniser(output.output, listing.segment_names, [listing.kind])
                with replacing("output", output.output, is_ours) as draft:
                    exporting.write(local, draft, exporting.format_of(output.output))
            if output.format in ("csv", "json"):
                exporting.print_rows(local, output.format)
                return
    rows = _PRINTED_ROWS if output.limit is None else output.limit
    print_screen(first_screen(replace(view, listing=listing), rows))
