"""The report's part for sequences."""

from typing import Any

from basketsql.commands.sequences.tables import RULES, SEQUENCES
from basketsql.page import SIDES, Packer, tops, without_text


def part(packer: Packer) -> dict[str, Any]:
    reader, workspace = packer.reader, packer.workspace
    whole = reader.table(RULES)
    figures = ("count", "reverse_count", "support", "confidence", "lift", "lift_low")
    table, total, notes = tops(packer, whole, figures, "false")
    rows = packer.fetch(packer.select(table, ("rule", *SIDES, *figures)), "antecedent consequent")
    packer.add("rules", without_text(packer, rows, has_visits=True), total, **notes)
    others = workspace.subquery("sequences/screen.repeats", table=whole, are_wanted=False)
    ordered = workspace.subquery("sequences/screen.in_order", rules=others)
    names = ("rule", *SIDES, *figures, "basketsql_strength")
    rows = packer.fetch(packer.select(ordered, names), "-basketsql_strength rule", 12)
    packer.add("leading", without_text(packer, rows, has_visits=True))
    if not total:
        found = reader.table(SEQUENCES)
        rows = packer.fetch(
            packer.select(found, ("sequence", "count", "support")), "-count sequence", packer.most_rows
        )
        packer.add("sequences", rows, packer.count(found))
    return packer.part(("customers", "min_count"))
