"""The screen of `show --show history`."""

from dataclasses import replace
from itertools import takewhile

from basketsql.commands.mine.history import place_for
from basketsql.commands.mine.screen import news
from basketsql.commands.mine.tables import HISTORY, ITEMSETS
from basketsql.results import Listing, PastRun, Reader, by_night
from basketsql.screens import WIDTH, View
from basketsql.workspace import Sql

_RUNS_SHOWN = 10
# These interest programs, or repeat the rule.
BOOKKEEPING = {"run_id", "finding_id", "items", "support_before", "peak_support"}


def current_segments(reader: Reader) -> list[str]:
    """The history's columns that hold the last run's `by` values."""
    workspace, itemsets = reader.workspace, reader.table(ITEMSETS)
    own = {column.name: column for column in workspace.columns(itemsets)}
    stored = {column.name.lower(): column for column in workspace.columns(reader.table(HISTORY))}
    by = reader.segment_names(ITEMSETS)
    names = zip(HISTORY.segment_names(by, {}), by, strict=True)
    places = (place_for(stored, name, own[given])[0] for name, given in names)
    return [name for name in places if name.lower() in stored]


def comparable_runs(reader: Reader) -> list[PastRun]:
    """The runs whose findings are still kept, and were for the last run's `by`. The latest comes first."""
    rows = reader.workspace.rows("mine/history.runs", history=reader.table(HISTORY))
    kept, runs = {row["run_id"] for row in rows}, by_night(reader.runs("mine"))
    recent = takewhile(lambda run: run.summary["run_id"] in kept or not run.summary.get("findings"), runs)
    by = runs[0].options.get("by") if runs else None
    return [run for run in recent if "new" in run.summary and run.options.get("by") == by]


def of_item(reader: Reader, item: str) -> Listing:
    """The rows of the findings that hold an item, with each night once."""
    runs = reader.runs("mine")
    replaced = {run.summary["run_id"] for run in runs} - {run.summary["run_id"] for run in by_night(runs)}
    known = {"history": reader.table(HISTORY), "items": reader.items, "column": reader.item_column}
    rows = reader.workspace.subquery(
        "mine/history_screen.of_item", text=item, replaced=sorted(replaced), **known
    )
    listing = reader.listing(HISTORY, rows)
    return (
        replace(listing, order=[("as_of", True), *listing.order])
        if reader.latest_run("mine").as_of
        else listing
    )


def view(reader: Reader) -> View:
    runs = comparable_runs(reader)[:_RUNS_SHOWN] or [reader.latest_run("mine")]
    whole, segments = reader.listing(HISTORY), current_segments(reader)
    rows = reader.workspace.subquery(
        "mine/history_screen.courses",
        history=whole.table,
        by=segments,
        runs=[run.summary["run_id"] for run in reversed(runs)],
        gone=[each["finding_id"] for run in runs[:1] for each in run.summary.get("gone_findings", ())],
    )
    order = [("news", True), *((Sql(f"basketsql_{name}"), False) for name in ("is_over", "rank", "id"))]
    first = (
        "one without dates" if runs[0].as_of and not runs[-1].as_of else runs[-1].when.removesuffix(" UTC")
    )
    notes = [
        f"counts has each run from {first} to {runs[0].when}; - means it was no finding.",
        "For every run of one item's findings, add --item.",
        *news(runs[0]),
    ]
    what = f"findings of the last {len(runs)} runs" if len(runs) > 1 else "findings of the only run"
    return View(Listing(reader.workspace, rows, order, segments), what, notes=notes, width=WIDTH)
