"""The first screen of `compare`."""

from dataclasses import replace
from itertools import groupby

from basketsql.commands.compare.tables import CHANGES, ITEM_CHANGES
from basketsql.commands.mine.next_step import closing_lines
from basketsql.results import STRONGEST, PastRun, Reader
from basketsql.screens import WIDTH, View, table_view

_LEAST_TELLING = {
    *(name for name in CHANGES.names() if name.startswith(("support", "confidence", "lift"))),
    "growth_z",
    "is_finding",
}
_ITEMS_NAMED = 3
_HEADINGS = {"count_before": "before", "count_after": "after"}


def _size(run: PastRun, period: str, unit: str = "") -> str:
    label = run.options.get(f"{period}_label")
    return f"{run.summary[f'baskets_{period}']:,}{unit} {period}" + f" ({label})" * bool(label)


def _movers(reader: Reader) -> list[str]:
    if not reader.has(ITEM_CHANGES):
        return []
    rows = reader.workspace.rows("compare/screen.movers", items=reader.table(ITEM_CHANGES), most=_ITEMS_NAMED)
    lines = []
    for (change, total), named in groupby(rows, lambda row: (row["change"], row["total"])):
        more = f"; and {total - _ITEMS_NAMED:,} more in --show item_changes" * (total > _ITEMS_NAMED)
        lines.append(f"Items that {change}: {'; '.join(row['label'] for row in named)}{more}.")
    return lines


def lead(reader: Reader, run: PastRun) -> View:
    if "changed" not in run.summary:
        return table_view(reader)
    summary, whole = run.summary, reader.listing(CHANGES)
    sizes = f"from {_size(run, 'before', ' baskets')} and {_size(run, 'after')}"
    order = [STRONGEST, *((name, False) for name in (*whole.segment_names, "rule"))]
    others = f"Rules that changed, findings or not: {summary['changed']:,} of {summary['changes']:,}."
    notes = [
        "grew, shrank: its share of baskets changed (growth_z). stronger, weaker: the link did (z).",
        f"{others} --show changes lists them all.",
    ]
    closing = [*_movers(reader), *closing_lines(run)]
    notes += closing
    for what in ("findings", "itemsets") if summary["changed"] else ():
        known = {"changes": whole.table, "by": whole.segment_names, "only_findings": what == "findings"}
        changed = replace(
            whole, table=reader.workspace.subquery("compare/screen.changed", **known), order=order
        )
        if changed.count():
            return View(changed, f"changed {what}, {sizes}", notes=notes, width=WIDTH, headings=_HEADINGS)
        notes.insert(0, "No finding changed. These are not findings, so one item's season may explain them.")
    if summary["shared_baskets"]:
        note = "The periods share baskets, so no change can be told from chance."
    elif not summary["tested"]:
        note = "No rule has baskets in both periods to compare."
    else:
        note = "No rule changed by more than chance."
    return View(
        replace(whole, is_thinned=True),
        f"rules, {sizes}",
        hidden=_LEAST_TELLING,
        notes=[note, *closing] if summary["changes"] else _movers(reader),
        width=WIDTH,
        headings=_HEADINGS,
    )
