"""The first screen of `compare`."""

from dataclasses import replace

from basketsql.commands.compare.tables import CHANGES
from basketsql.commands.mine.next_step import closing_lines
from basketsql.results import STRONGEST, PastRun, Reader
from basketsql.screens import WIDTH, View, table_view

_LEAST_TELLING = {
    *(name for name in CHANGES.names() if name.startswith(("support", "confidence", "lift"))),
    "growth_z",
    "is_finding",
}
_HEADINGS = {"count_before": "before", "count_after": "after"}


def lead(reader: Reader, run: PastRun) -> View:
    if "changed" not in run.summary:
        return table_view(reader)
    summary, whole = run.summary, reader.listing(CHANGES)
    sizes = f"from {summary['baskets_before']:,} baskets before and {summary['baskets_after']:,} after"
    order = [STRONGEST, *((name, False) for name in (*whole.segment_names, "rule"))]
    others = f"Rules that changed, findings or not: {summary['changed']:,} of {summary['changes']:,}."
    notes = [
        "grew, shrank: its share of baskets changed (growth_z). stronger, weaker: the link did (z).",
        f"{others} --show changes lists them all.",
    ]
    notes += closing_lines(run)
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
        notes=[note, *closing_lines(run)] if summary["changes"] else [],
        width=WIDTH,
        headings=_HEADINGS,
    )
