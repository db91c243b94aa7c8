"""The page's part for a result of `mine`."""

import math
from fractions import Fraction
from typing import Any

from basketsql.commands.mine import history_page
from basketsql.commands.mine.screen import has_expected
from basketsql.commands.mine.tables import DAYS, FINDINGS, ITEMS, ITEMSETS, PAIRS, RULES
from basketsql.declarations import MULTIPLE_SUPPORTS
from basketsql.page import Packer
from basketsql.results import PastRun

_SIDES = ("antecedent", "consequent")
_EXTRAS = ("customers", "rule_value", "adjusted_lift")
_MEASURES = ("count", "support", "confidence", "lift", "lift_low")
_OF_FINDINGS = (
    *("rank", *_SIDES, "count", "confidence", "expected", "theme", "customers", "excess_value"),
    *("elsewhere_lift", "is_distinctive", "p_value", "peak_start", "peak_share", "is_seasonal"),
)


def _threshold(run: PastRun, baskets: int) -> int | None:
    """A segment's least count, or None if it has no one such count."""
    options = run.options
    if any(map(options.get, (*MULTIPLE_SUPPORTS[:2], "class_support"))) or (
        options.get("most_frequent") and options.get("by")
    ):
        return None
    return max(int(run.summary["min_count"]), math.ceil(run.support * baskets))


def _rules(packer: Packer, by: list[str], *, has_findings: bool) -> bool:
    """Whether they all fit."""
    table = packer.table(RULES, *_SIDES)
    total, notes = packer.count(table), {}
    if total > packer.most_rows:
        there = {column.name for column in packer.workspace.columns(table)}
        measures = [*_MEASURES, *(name for name in _EXTRAS if name in there)]
        notes = {"top": packer.most_rows // 2 // (len(measures) + 1)}
        table = packer.workspace.subquery(
            "mine/page.best_rules",
            rules=table,
            findings=packer.reader.table(FINDINGS) if has_findings else None,
            by=by,
            measures=measures,
            for_items=packer.most_rows // 2,
            **notes,
        )
    names = (*_SIDES, "count", "antecedent_count", "consequent_count", *_EXTRAS)
    packer.add(
        "rules", packer.fetch(packer.select(table, names, by), "antecedent consequent"), total, **notes
    )
    return not notes


def part(packer: Packer) -> dict[str, Any]:
    reader, workspace, run = packer.reader, packer.workspace, packer.run
    items, rules = map(reader.table, (ITEMS, RULES))
    by, has_findings = (
        reader.segment_names(RULES),
        bool(run.summary.get("findings")) and reader.has(FINDINGS),
    )
    packer.read_labels(items)
    found = packer.fetch(
        workspace.subquery("mine/page.segments", items=items, rules=rules, by=by), "-baskets"
    )
    packer.add_segments(
        {
            packer.segment_of(row): {
                "baskets": (baskets := row["baskets"] if by else run.summary["baskets"]),
                "products": row["products"] or 0,
                "rules": row["rules"] or 0,
                "threshold": _threshold(run, baskets),
            }
            for row in found
        }
    )
    is_whole = _rules(packer, by, has_findings=has_findings)
    items, pairs = map(packer.table, (ITEMS, PAIRS))
    known = {"items": items, "pairs": pairs, "rules": None if is_whole else rules, "by": by}
    products = packer.fetch(
        workspace.subquery("mine/page.products", **known), "-count item", packer.most_rows
    )
    packer.add("products", products, packer.count(items))
    known = {"pairs": pairs, "by": reader.segment_names(PAIRS)}
    kept = workspace.subquery(
        "mine/page.pairs", limit=packer.most_rows, has_expected=has_expected(reader), **known
    )
    packer.add("pairs", packer.fetch(kept, "item other"), packer.count(pairs))
    if has_findings:
        own = reader.segment_names(FINDINGS)
        table = packer.select(packer.table(FINDINGS, "items"), _OF_FINDINGS, own)
        rows = packer.fetch(table, "rank", packer.most_rows // 4)
        # Ranks compare only within a segment.
        rows.sort(key=lambda row: row["p_value"] if by else 0)
        packer.add("findings", rows, packer.count(table))
    if run.options.get("rules") is False:
        itemsets = packer.table(ITEMSETS, "items")
        rows = packer.fetch(
            packer.select(itemsets, ("items", "count", "support"), by), "-count items", packer.most_rows
        )
        packer.add("itemsets", rows, packer.count(itemsets))
    days = packer.fetch(reader.table(DAYS), "day") if run.as_of and reader.has(DAYS) else []
    return packer.part(
        ("baskets", "rules", "findings", "distinctive", "new", "gone"),
        by=by,
        history=None if packer.chosen else history_page.add(packer),
        thinDays=[row["day"] for row in days if row["is_thin"]],
        leastConfidence=float(Fraction(str(run.options.get("min_confidence", "1/10")))),
    )
