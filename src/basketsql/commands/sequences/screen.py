"""The first screen of `sequences`."""

from dataclasses import replace

from basketsql.commands.sequences.tables import RULES
from basketsql.results import STRONGEST, PastRun, Reader
from basketsql.screens import View, table_view


def lead(reader: Reader, run: PastRun) -> View:
    usual = table_view(reader)
    whole = usual.listing
    if whole.kind is not RULES:
        return usual
    others = replace(
        whole,
        table=reader.workspace.subquery("sequences/screen.repeats", table=whole.table, are_wanted=False),
    )
    total, kept = whole.count(), others.count()
    if not kept:
        return usual
    notes = (
        [f"Repeat purchases are left out; --show repeats lists all {total - kept:,}."] if total > kept else []
    )
    ordered = whole.workspace.table("sequences/screen.in_order", rules=others.table)
    if not ordered.rows:
        reason = "No rule's order matters more than chance and the seasons could explain."
        return replace(usual, listing=others, total=total, notes=[reason, *notes])
    listing = replace(whole, table=ordered, order=[STRONGEST, *whole.order])
    omission = "only those whose order matters beyond chance are shown"
    return replace(usual, listing=listing, total=total, omission=omission, notes=notes)
