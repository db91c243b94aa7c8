"""The first screen of `mine`."""

from dataclasses import replace

from basketsql.commands.mine.next_step import closing_lines
from basketsql.commands.mine.tables import FINDINGS, PAIRS
from basketsql.declarations import name_of
from basketsql.results import STRONGEST, PastRun, Reader
from basketsql.screens import WIDTH, View, basis, table_view

_FEW_BASKETS = 100
_NEWS_NAMED = 3


def _causes(run: PastRun) -> str:
    causes = ["popularity"] + ["basket size"] * (run.layout != "attributes")
    *most, last = [
        *(["simpler rules"] if run.options.get("target") else causes),
        *["date"] * bool(run.options.get("time")),
        *map(name_of, run.options.get("allow_for", ())),
    ]
    return f"{', '.join(most)} and {last}" if most else last


def about_adjusted_lift(run: PastRun) -> str:
    return f"adjusted_lift is count over the count that {_causes(run)} would give."


def has_expected(reader: Reader) -> bool:
    """Of the pairs. A stored table may lack the column, and with findings turned off it is NULL."""
    pairs = reader.listing(PAIRS)
    own = [column.name for column in pairs.columns()][len(pairs.segment_names) :]
    return "expected" in own and "findings" in reader.latest_run("mine").summary


def _why_none(run: PastRun) -> str:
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
    first = f"first {shown:,} rows are" if shown > 1 else "first row is"
    return [f"The {first} distinctive: stronger than elsewhere."]


def _about_columns(run: PastRun) -> list[str]:
    explained = [f"{total:,} by {name}" for name, total in run.summary.get("explained", {}).items() if total]
    return [f"Links that are explained, and so are no findings: {', '.join(explained)}."] * bool(explained)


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
        "mine/screen.findings",
        has_seasons=bool(run.summary.get("seasonal")),
        findings=whole.table,
        by=by,
        columns=_columns(run, by),
        apart=apart,
    )
    distinctive = workspace.row("mine/screen.distinctive", rows=rows)["shown"] if apart else 0
    order = [
        ("basketsql_is_spare", False),
        STRONGEST,
        ("rank", False),
        ("count", True),
        *((name, False) for name in by),
    ]
    notes = [
        *_about_segments(run, distinctive),
        about_adjusted_lift(run),
        *_about_columns(run),
        *news(run),
        *closing_lines(run),
    ]
    return View(
        replace(whole, table=rows, order=order),
        f"findings{basis(reader)} and {run.summary['rules']:,} rules",
        hidden={"rank"},
        total=run.summary["findings"],
        omission="one that segments share is shown once",
        notes=notes,
        width=WIDTH,
    )


def lead(reader: Reader, run: PastRun) -> View:
    if run.summary.get("findings") and reader.has(FINDINGS):
        return _findings(reader, run)
    if run.summary.get("findings") == 0 and run.summary["rules"]:
        return replace(
            table_view(reader), notes=[_why_none(run), *_about_columns(run), *news(run), *closing_lines(run)]
        )
    return table_view(reader)
