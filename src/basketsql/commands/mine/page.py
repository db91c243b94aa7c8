"""The page's part for a result of `mine`."""

import math
from typing import Any

from basketsql.commands.mine import history_page
from basketsql.commands.mine.screen import why_none
from basketsql.commands.mine.tables import FINDINGS, ITEMS, ITEMSETS, PAIRS, RULES
from basketsql.declarations import MULTIPLE_SUPPORTS
from basketsql.page import Packer
from basketsql.results import PastRun

_SIDES = ("antecedent", "consequent")
_EXTRAS = ("customers", "rule_value", "adjusted_lift")
_MEASURES = ("count", "support", "confidence", "lift", "lift_low")
_OF_FINDINGS = (
    *("rank", *_SIDES, "count", "confidence", "expected", "theme", "customers", "excess_value"),
    *("elsewhere_lift", "is_distinctive", "p_value"),
)
# These warnings name only items and options.
_HINTS = ("no rules", "nothing is frequent")


def _threshold(run: PastRun, baskets: int) -> int | None:
    """A segment's least count, or None if it has no one such count."""
    options = run.options
    if any(map(options.get, (*MULTIPLE_SUPPORTS[:2], "class_support"))) or (
        options.get("most_frequent") and options.get("by")
    ):
        return None
    return max(int(run.summary["min_count"]), math.ceil(run.support * baskets))


def _why_no_rules(run: PastRun, *, may_name_items: bool) -> str | None:
    if run.summary["rules"]:
        return None
    if not run.summary["baskets"]:
        return "The source had no baskets."
    if run.options.get("rules") is False:
        return "The run was asked for itemsets only."
    hint = next(
        (each for each in run.summary["warnings"] if may_name_items and each.startswith(_HINTS)),
        "nothing met the thresholds",
    )
    hint = hint.removeprefix("no rules: ")
    return f"{hint[0].upper()}{hint[1:]}."


def _rules(packer: Packer, by: list[str], *, has_findings: bool) -> bool:
    """Whether they all fit."""
    reader = packer.reader
    table = reader.table(RULES)
    total, notes = packer.count(table), {}
    if total > packer.most_rows:
        there = {column.name for column in packer.workspace.columns(table)}
        measures = [*_MEASURES, *(name for name in _EXTRAS if name in there)]
        notes = {"top": packer.most_rows // 2 // (len(measures) + 1)}
        table = packer.workspace.subquery(
            "mine/page.best_rules",
            rules=table,
            findings=reader.table(FINDINGS) if has_findings else None,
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
    items, rules, pairs = map(reader.table, (ITEMS, RULES, PAIRS))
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
    known = {"items": items, "pairs": pairs, "rules": None if is_whole else rules, "by": by}
    products = packer.fetch(
        workspace.subquery("mine/page.products", **known), "-count item", packer.most_rows
    )
    packer.add("products", products, packer.count(items))
    kept = workspace.subquery("mine/page.pairs", pairs=pairs, by=by, limit=packer.most_rows)
    packer.add("pairs", packer.fetch(kept, "item other"), packer.count(pairs))
    if has_findings:
        own = reader.segment_names(FINDINGS)
        table = packer.select(reader.table(FINDINGS), _OF_FINDINGS, own)
        rows = packer.fetch(table, "rank", packer.most_rows // 4)
        # Ranks compare only within a segment.
        rows.sort(key=lambda row: row["p_value"] if by else 0)
        packer.add("findings", rows, run.summary["findings"])
    if run.options.get("rules") is False:
        itemsets = reader.table(ITEMSETS)
        rows = packer.fetch(
            packer.select(itemsets, ("items", "count", "support"), by), "-count items", packer.most_rows
        )
        packer.add("itemsets", rows, packer.count(itemsets))
    return packer.part(
        ("baskets", "rules", "findings", "distinctive", "new", "gone"),
        by=by,
        history=history_page.add(packer),
        whyNoRules=_why_no_rules(run, may_name_items=not packer.privacy.hides_any_item),
        whyNoFindings=why_none(run) if run.summary.get("findings") == 0 else None,
    )
