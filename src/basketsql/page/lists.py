"""The page's parts for `related`, `recommend` and `baskets`. None holds a customer's id or a basket's key."""

from typing import Any

from basketsql.page.packing import Packer

_OF_ITEMS = ("item", "count", "customers", "exclusive_customers", "value", "exclusive_value", "basket_value")
_OF_LISTS = {"related": ("count", "basis"), "alternatives": ("customers", "score")}
_FEWEST_DESCRIBED = 5


def related(packer: Packer) -> dict[str, Any]:
    reader, summary = packer.reader, packer.run.summary
    items = reader.table("related_items")
    packer.read_labels(items)
    packer.add(
        "products",
        packer.fetch(packer.select(items, _OF_ITEMS), "-count item", packer.most_rows),
        summary["items"],
    )
    listed = min(summary["items"], packer.most_rows // packer.run.options.get("top", 10))
    for name, figures in _OF_LISTS.items():
        known = {"lists": reader.table(name), "items": items, "most": listed}
        table = packer.workspace.subquery("page/lists.of_best_sellers", **known)
        rows = packer.fetch(packer.select(table, ("item", "rank", "other", *figures)), "item rank")
        packer.add(name, rows, summary[name])
    return packer.part(("baskets", "holdout"), listed=listed)


def recommendations(packer: Packer) -> dict[str, Any]:
    reader = packer.reader
    tables = {name: reader.table(name) for name in ("recommendations", "customers", "clusters")}
    table = packer.workspace.subquery("page/lists.offers", fewest=_FEWEST_DESCRIBED, **tables)
    offers = packer.fetch(table, "-customers cluster item", packer.most_rows)
    packer.labels = {row["item"]: row.pop("label") for row in offers}
    packer.add("offers", offers, packer.count(table))
    clusters = packer.workspace.subquery(
        "page/lists.clusters", clusters=tables["clusters"], fewest=_FEWEST_DESCRIBED
    )
    rows = packer.fetch(clusters, "cluster")
    packer.add(
        "clusters", [row | {"description": None} for row in rows] if packer.privacy.hides_any_item else rows
    )
    return packer.part(("customers", "recommendations", "holdout"))


def baskets(packer: Packer) -> dict[str, Any]:
    wanted = {
        name: [packer.privacy.stand_in(item) or item for item in packer.run.options.get(name, [])]
        for name in ("holding", "lacking")
    }
    return packer.part(("baskets", "total_baskets", "customers"), **wanted)
