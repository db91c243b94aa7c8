"""The report's part for related items."""

from typing import Any

from basketsql.commands.related.tables import ALTERNATIVES, ITEMS, RELATED
from basketsql.page import Packer

_OF_ITEMS = ("item", "count", "customers", "exclusive_customers", "value", "exclusive_value", "basket_value")
_OF_LISTS = {RELATED: ("count", "basis"), ALTERNATIVES: ("customers", "score")}


def part(packer: Packer) -> dict[str, Any]:
    packer.read_labels(packer.reader.table(ITEMS))
    items = packer.table(ITEMS)
    total = packer.count(items)
    packer.add(
        "products",
        packer.fetch(packer.select(items, _OF_ITEMS), "-count item", packer.most_rows),
        total,
    )
    listed = min(total, packer.most_rows // packer.run.options.get("top", 10))
    for kind, figures in _OF_LISTS.items():
        known = {"lists": packer.table(kind), "items": items, "most": listed}
        table = packer.workspace.subquery("related/screen.of_best_sellers", **known)
        rows = packer.fetch(packer.select(table, ("item", "rank", "other", *figures)), "item rank")
        packer.add(kind.name, rows)
    return packer.part(("baskets", "holdout"), listed=listed)
