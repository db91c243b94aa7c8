"""The first screen of `mine`."""

from dataclasses import replace

from basketsql.commands.mine.tables import FINDINGS
from basketsql.declarations import AUTO_ITEMSETS, AUTO_SPLITS, MULTIPLE_SUPPORTS
from basketsql.results import PastRun, Reader
from basketsql.screens import STRONGEST, WIDTH, View, basis, table_view

# A lower count is seldom evidence of anything.
_LEAST_USEFUL_COUNT = 10
_FEW_BASKETS = 100
_NEWS_NAMED = 3


def about_threshold(run: PastRun) -> list[str]:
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
    return [f"{skipped} For more, {options['command']} with --min-support auto."]


def _causes(run: PastRun) -> str:
    if run.options.get("target"):
        return "simpler rules"
    return "popularity" if run.options.get("layout") == "attributes" else "popularity and basket size"


def why_none(run: PastRun) -> str:
    baskets = run.summary["baskets"]
    if baskets < _FEW_BASKETS:
        return f"No rule is a finding: with only {baskets:,} baskets, each of them could be chance."
    habits = "a few customers, " if run.options.get("customer") else ""
    shorter = "" if run.options.get("target") else "a shorter rule, "
    return f"No rule is a finding: each could come from {habits}{shorter}chance, or {_causes(run)}."


def _columns(run: PastRun, by: list[str]) -> list[str]:
    """There is room for four, so each that is added takes the place of one that matters less."""
    added = [
        name
        for option, name in (("customer", "customers"), ("value", "excess_value"))
        if run.options.get(option)
    ]
    if run.summary.get("distinctive"):
        return ["count", "adjusted_lift", "elsewhere_lift", *added[:1]]
    added = [*added, *(["in_segments"] if by and "in_segments" not in map(str.lower, by) else [])][-2:]
    usual = ["count", "expected", "adjusted_lift", "confidence"]
    return [*(name for name in usual if name not in ("expected", "confidence")[: len(added)]), *added]


def _about_segments(run: PastRun, shown: int) -> list[str]:
    if "distinctive" not in run.summary:
        return []
    if not run.summary["distinctive"]:
        return ["No finding is stronger in its segment than elsewhere, beyond chance."]
    habits = "" if run.options.get("customer") else " Give --customer to rule out habits."
    first = f"first {shown:,} rows are" if shown > 1 else "first row is"
    return [f"The {first} distinctive: stronger than elsewhere.{habits}"]


def news(run: PastRun) -> list[str]:
    lines = []
    for kind in ("new", "gone"):
        if total := run.summary.get(kind):
            named = "; ".join(each["name"] for each in run.summary[f"{kind}_findings"][:_NEWS_NAMED])
            more = f"; and {total - _NEWS_NAMED:,} more" if total > _NEWS_NAMED else ""
            lines.append(f"{kind.capitalize()} since the last run: {named}{more}.")
    return lines


def _findings(reader: Reader, run: PastRun) -> View:
    workspace, whole = reader.workspace, reader.listing(FINDINGS)
    by, apart = list(whole.segment_names), bool(run.summary.get("distinctive"))
    rows = workspace.subquery(
        "mine/screen.findings", findings=whole.table, by=by, columns=_columns(run, by), apart=apart
    )
    distinctive = workspace.row("mine/screen.distinctive", rows=rows)["shown"] if apart else 0
    order = [STRONGEST, ("rank", False), ("count", True), *((name, False) for name in by)]
    notes = [
        *_about_segments(run, distinctive),
        f"adjusted_lift is count over the count that {_causes(run)} would give.",
        *about_threshold(run),
        *news(run),
    ]
    return View(
        replace(whole, table=rows, order=order),
        f"findings{basis(reader)} and {run.summary['rules']:,} rules",
        hidden={"rank"},
        total=run.summary["findings"],
        omission="one that segments share is shown once" if by else "at most two of a theme are shown",
        notes=notes,
        width=WIDTH,
    )


def lead(reader: Reader, run: PastRun) -> View:
    if run.summary.get("findings") and reader.has(FINDINGS):
        return _findings(reader, run)
    if run.summary.get("findings") == 0 and run.summary["rules"]:
        return replace(table_view(reader), notes=[why_none(run), *about_threshold(run), *news(run)])
    return table_view(reader)
