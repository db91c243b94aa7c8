"""The report's part for related items."""

from typing import Any

from basketsql.commands.related.tables import ALTERNATIVES, ITEMS, RELATED
from basketsql.page import Packer

_OF_ITEMS = ("item", "count", "customers", "exclusive_customers", "value", "exclusive_value", "basket_value")
_OF_LISTS = {RELATED: ("count", "basis"), ALTERNATIVES: ("customers", "score")}


def part(packer: Packer) -> dict[str, Any]:
    reader, summary = packer.reader, packer.run.summary
    items = reader.table(ITEMS)
    packer.read_labels(items)
    packer.add(
        "products",
        packer.fetch(packer.select(items, _OF_ITEMS), "-count item", packer.most_rows),
        summary["items"],
    )
    listed = min(summary["items"], packer.most_rows // packer.run.options.get("top", 10))
    for kind, figures in _OF_LISTS.items():
        known = {"lists": reader.table(kind), "items": items, "most": listed}
        table = packer.workspace.subquery("related/screen.of_best_sellers", **known)
        rows = packer.fetch(packer.select(table, ("item", "rank", "other", *figures)), "item rank")
        packer.add(kind.name, rows, summary[kind.name])
    return packer.part(("baskets", "holdout"), listed=listed)
