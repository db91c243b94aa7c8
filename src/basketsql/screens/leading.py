"""What a result is shown as, when one of its tables is asked for and when nothing is."""

from typing import cast

from basketsql.declarations import ResultTable
from basketsql.results import Reader
from basketsql.screens.screen import View


def basis(reader: Reader) -> str:
    size, run = reader.command.size, reader.latest_run()
    return f", from {run.summary[size]:,} {size.removeprefix('total_')}" + f" up to {run.as_of}" * bool(
        run.as_of
    )


def table_view(reader: Reader, kind: ResultTable | None = None) -> View:
    """Left out, it is the main table."""
    kind = kind or reader.command.main_table(reader.latest_run().options)
    labels = (reader.listing(each) for each in kind.siblings if each.name == "items" and reader.has(each))
    return View(reader.listing(kind), kind.name + basis(reader), next(labels, None))


def lead(reader: Reader) -> View:
    """A command's `screen` module may have a `lead` of its own."""
    own = getattr(reader.command.module("screen"), "lead", None)
    return cast(View, own(reader, reader.latest_run())) if own else table_view(reader)
