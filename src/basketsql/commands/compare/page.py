"""The report's part for a comparison."""

from typing import Any

from basketsql.commands.compare.tables import CHANGES
from basketsql.page import SIDES, Packer, tops, without_text

_OF_CHANGES = ("count", "support", "confidence", "lift")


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
    return packer.part(("baskets_before", "baskets_after", "shared_baskets", "changed"), by=by)
