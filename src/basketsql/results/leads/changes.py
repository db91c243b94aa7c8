"""The first screen of `compare`."""

from dataclasses import replace

from basketsql.results.reader import Reader
from basketsql.results.screen import STRONGEST, WIDTH, View
from basketsql.storage.ownership import PastRun

_LEAST_TELLING = {
    *(
        "support_before",
        "support_after",
        "confidence_before",
        "confidence_after",
        "lift_before",
        "lift_after",
    ),
    *("growth_z", "is_finding"),
}
_HEADINGS = {"count_before": "before", "count_after": "after"}


def view(reader: Reader, run: PastRun) -> View:
    summary, whole = run.summary, reader.listing("changes")
    sizes = f"from {summary['baskets_before']:,} baskets before and {summary['baskets_after']:,} after"
    rows = reader.workspace.subquery("output/changes.findings", changes=whole.table, by=whole.segment_names)
    order = [STRONGEST, *((name, False) for name in (*whole.segment_names, "rule"))]
    changed = replace(whole, table=rows, order=order)
    others = f"Rules that changed, findings or not: {summary['changed']:,} of {summary['changes']:,}."
    if changed.count():
        notes = [
            "grew, shrank: its share of baskets changed. stronger, weaker: the link itself did, as z shows.",
            f"{others} --show changes lists them all.",
        ]
        if not run.options.get("customer"):
            notes.append(
                "If the same customers come back, give --customer: their habits can look like change."
            )
        return View(changed, f"changed findings, {sizes}", notes=notes, width=WIDTH, headings=_HEADINGS)
    if summary["shared_baskets"]:
        note = "The periods share baskets, so no change can be told from chance."
    else:
        note = f"No finding changed by more than chance. {others}"
    return View(
        replace(whole, is_thinned=True),
        f"rules, {sizes}",
        hidden=_LEAST_TELLING,
        notes=[note] if summary["changes"] else [],
        width=WIDTH,
        headings=_HEADINGS,
    )
