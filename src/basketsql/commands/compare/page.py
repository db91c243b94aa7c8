"""The report's part for a comparison."""

from typing import Any

from basketsql.commands.compare.tables import CHANGES, ITEM_CHANGES
from basketsql.page import SIDES, Packer, tops, without_text

_OF_CHANGES = ("count", "support", "confidence", "lift")


def _add_items(packer: Packer) -> None:
    """Those that grew or shrank, the clearest first."""
    whole = packer.reader.listing(ITEM_CHANGES)
    changed = packer.workspace.subquery("compare/screen.changed_items", items=whole.table)
    names = ("item", "label", "count_before", "count_after", "growth", "change", "basketsql_strength")
    rows = packer.fetch(
        packer.select(changed, names, whole.segment_names), "-basketsql_strength item", packer.most_rows // 4
    )
    for row in rows:
        packer.labels[row["item"]] = row.pop("label")
        # JSON has no infinity.
        row["growth"] = row["growth"] if row["count_before"] else None
    packer.add("items", rows, packer.count(changed))


def part(packer: Packer) -> dict[str, Any]:
    reader, is_tested = packer.reader, "changed" in packer.run.summary
    by = reader.segment_names(CHANGES)
    figures = [f"{name}_{period}" for name in _OF_CHANGES for period in ("before", "after")]
    measures = [*figures, "z", "-z", *(["growth", "-growth"] if is_tested else [])]
    always = "(is_finding AND change IS NOT NULL)" if is_tested else "false"
    table, total, notes = tops(packer, reader.table(CHANGES), measures, always)
    names = ("rule", *SIDES, *figures, "z", "growth_z", "change", "is_finding")
    rows = packer.fetch(packer.select(table, names, by), "antecedent consequent")
    packer.add("changes", without_text(packer, rows), total, **notes)
    if reader.has(ITEM_CHANGES):
        _add_items(packer)
    sizes = (f"{name}_{period}" for name in ("baskets", "dates") for period in ("before", "after"))
    return packer.part((*sizes, "shared_baskets", "changed"), by=by)
