"""What a result leads with when no table, order or format is asked for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from basketsql.options.mining import AUTO_ITEMSETS, AUTO_SPLITS, MULTIPLE_SUPPORTS
from basketsql.results.columns import main_table, tables_of
from basketsql.results.listing import Listing
from basketsql.results.reader import Reader
from basketsql.results.screen import View, basis
from basketsql.storage.ownership import PastRun

_WIDTH = 100
_STRONGEST = ("basketsql_strength", True)
# A lower count is seldom evidence of anything.
_LEAST_USEFUL_COUNT = 10
_FEW_BASKETS = 100


def _about_threshold(run: PastRun) -> list[str]:
    """What the threshold left out, where a lower one is within reach."""
    options, summary = run.options, run.summary
    by_length = {level["length"]: level["frequent"] for level in summary["levels"] if level["frequent"]}
    skipped = f"This skips what is in under {summary['min_count']:,} baskets."
    if options.get("min_support") == "auto":
        could_be_shorter = max(by_length, default=0) > 2 or options.get("max_length") is None
        is_high = summary["min_count"] > max(_LEAST_USEFUL_COUNT, options.get("min_count") or 0)
        return [
            f"{skipped} A shorter --max-length may let auto go lower."
            if could_be_shorter and is_high
            else skipped
        ]
    if any(options.get(name) for name in (*MULTIPLE_SUPPORTS, "class_support", "most_frequent")):
        return []
    splits = sum(itemsets * (2**length - 2) for length, itemsets in by_length.items())
    share_of_budget = max(sum(by_length.values()) / AUTO_ITEMSETS, splits / AUTO_SPLITS)
    if share_of_budget > 1 / 4 or summary["min_count"] <= _LEAST_USEFUL_COUNT:
        return []
    return [f"{skipped} For more, mine with --min-support auto."]


def _causes(run: PastRun) -> str:
    if run.options.get("target"):
        return "simpler rules"
    return "popularity" if run.options.get("layout") == "attributes" else "popularity and basket size"


def _why_none(run: PastRun) -> str:
    baskets = run.summary["baskets"]
    if baskets < _FEW_BASKETS:
        return f"No rule is a finding: with only {baskets:,} baskets, each of them could be chance."
    habits = "a few customers, " if run.options.get("customer") else ""
    shorter = "" if run.options.get("target") else "a shorter rule, "
    return f"No rule is a finding: each could come from {habits}{shorter}chance, or {_causes(run)}."


def _findings(reader: Reader, run: PastRun) -> View:
    whole = reader.listing("findings")
    by = whole.segment_names
    extras = [
        name
        for option, name in (("customer", "customers"), ("value", "excess_value"))
        if run.options.get(option)
    ]
    # There is room for two more columns, each in place of one that matters less.
    extras = [*extras, *(["in_segments"] if by and "in_segments" not in map(str.lower, by) else [])][-2:]
    rows = reader.workspace.subquery("output/leading.findings", findings=whole.table, by=by, extras=extras)
    order = [("rank", False), ("count", True), *((name, False) for name in by)]
    notes = [f"adjusted_lift is count over the count that {_causes(run)} would give.", *_about_threshold(run)]
    return View(
        replace(whole, table=rows, order=order),
        f"findings{basis(run.summary)} and {run.summary['rules']:,} rules",
        hidden={"rank", *("expected", "confidence")[: len(extras)]},
        total=run.summary["findings"],
        omission="each is shown for one segment" if by else "at most two of a theme are shown",
        notes=notes,
        width=_WIDTH,
    )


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
    listing = replace(whole, table=ordered, order=[_STRONGEST, *whole.order])
    omission = "only those whose order matters beyond chance are shown"
    return replace(usual, listing=listing, total=total, omission=omission, notes=notes)


def standing_out(companions: Listing) -> Listing:
    known = {"pairs": companions.table, "by": companions.segment_names}
    rows = companions.workspace.subquery("output/leading.companions", **known)
    return replace(companions, table=rows, order=[_STRONGEST, *companions.order])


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
    return View(Listing(reader.workspace, rows, order), what, hidden=unfilled, notes=notes, width=_WIDTH)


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
    name = main_table(command, run.options)
    items = reader.listing("items") if name in ("itemsets", "sequences") and reader.has("items") else None
    if run.summary.get("findings") and reader.has("findings"):
        return _findings(reader, run)
    usual = View(reader.listing(tables_of(command)[name]), name + basis(run.summary), items)
    if (command, name) == ("sequences", "rules"):
        return _sequence_rules(usual)
    if run.summary.get("findings") == 0 and run.summary["rules"]:
        return replace(usual, notes=[_why_none(run), *_about_threshold(run)])
    return usual
