"""What a result leads with when no table, order or format is asked for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from basketsql.results.columns import main_table, tables_of
from basketsql.results.leads import changes, classifier, findings
from basketsql.results.listing import Listing
from basketsql.results.reader import Reader
from basketsql.results.screen import STRONGEST, WIDTH, View, basis
from basketsql.storage.ownership import PastRun


def repeats(rules: Listing, *, are_wanted: bool = True) -> Listing:
    """Those rules of `sequences` that are repeat purchases, or those that are not."""
    rows = rules.workspace.subquery(
        "output/leading.sequence_rules", rules=rules.table, are_repeats=are_wanted
    )
    return replace(rules, table=rows, suffix="repeats")


def _sequence_rules(usual: View) -> View:
    whole, others = usual.listing, repeats(usual.listing, are_wanted=False)
    total, kept = whole.count(), others.count()
    if not kept:
        return usual
    notes = (
        [f"Repeat purchases are left out; --show repeats lists all {total - kept:,}."] if total > kept else []
    )
    ordered = whole.workspace.table("output/leading.in_order", rules=others.table)
    if not ordered.rows:
        reason = "No rule's order matters more than chance and the seasons could explain."
        return replace(usual, listing=others, total=total, notes=[reason, *notes])
    listing = replace(whole, table=ordered, order=[STRONGEST, *whole.order])
    omission = "only those whose order matters beyond chance are shown"
    return replace(usual, listing=listing, total=total, omission=omission, notes=notes)


def standing_out(companions: Listing) -> Listing:
    known = {"pairs": companions.table, "by": companions.segment_names}
    rows = companions.workspace.subquery("output/leading.companions", **known)
    return replace(companions, table=rows, order=[STRONGEST, *companions.order])


def hit_rates(holdout: Mapping[str, Any]) -> str:
    return (
        f"Holdout: a hidden item is suggested for {holdout['hit_rate']:.1%} of {holdout['baskets']:,} "
        f"baskets, against {holdout['popularity_hit_rate']:.1%} for best sellers."
    )


def _related(reader: Reader, run: PastRun) -> View:
    summary = run.summary
    rows = reader.workspace.subquery(
        "output/leading.related", related=reader.table("related"), items=reader.items
    )
    order = [("baskets", True), ("item", False)]
    shares = ", ".join(
        f"{name} {places / summary['related']:.0%}"
        for name, places in sorted(summary["basis"].items(), key=lambda each: -each[1])
    )
    notes = [f"The places in all lists, by basis: {shares}."] if shares else []
    if summary["basis"].get("popular", 0) * 4 > summary["related"] and not run.options.get("taxonomy"):
        notes.append("Best sellers fill many lists. Give --taxonomy to fill them from each item's group.")
    if holdout := summary.get("holdout"):
        notes.append(hit_rates(holdout))
    unfilled = {f"pick_{rank}" for rank in (2, 3) if rank > run.options.get("top", rank)}
    what = f"items with a list{basis(summary)}, the best-selling first"
    return View(Listing(reader.workspace, rows, order), what, hidden=unfilled, notes=notes, width=WIDTH)


def _baskets(reader: Reader, run: PastRun) -> View:
    customers = run.summary.get("customers")
    notes = [] if customers is None else [f"Customers who fit: {customers:,}. --show customers lists them."]
    return View(
        reader.listing("baskets"), f"baskets that fit, of {run.summary['total_baskets']:,}", notes=notes
    )


def lead(reader: Reader) -> View:
    run = reader.latest_run()
    command = run.options["command"]
    if command in ("related", "baskets"):
        return (_related if command == "related" else _baskets)(reader, run)
    if command == "classify":
        return classifier.view(reader, run)
    name = main_table(command, run.options)
    key = tables_of(command).get("items", "")
    items = reader.listing(key) if name in ("itemsets", "sequences") and reader.has(key) else None
    if run.summary.get("findings") and reader.has("findings"):
        return findings.view(reader, run)
    if "changed" in run.summary:
        return changes.view(reader, run)
    usual = View(reader.listing(tables_of(command)[name]), name + basis(run.summary), items)
    if (command, name) == ("sequences", "rules"):
        return _sequence_rules(usual)
    if run.summary.get("findings") == 0 and run.summary["rules"]:
        return replace(
            usual, notes=[findings.why_none(run), *findings.about_threshold(run), *findings.news(run)]
        )
    return usual
