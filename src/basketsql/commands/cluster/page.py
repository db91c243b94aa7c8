"""The report's part for clusters. It holds no member."""

from typing import Any

from basketsql.commands.cluster.tables import CLUSTER_ITEMS, CLUSTERS
from basketsql.page import FEWEST_DESCRIBED, Packer


def part(packer: Packer) -> dict[str, Any]:
    clusters = packer.fetch(packer.reader.table(CLUSTERS), "cluster")
    described = {row["cluster"] for row in clusters if row["members"] >= FEWEST_DESCRIBED}
    for row in clusters:
        if row["cluster"] not in described:
            row |= dict.fromkeys(row.keys() & {"name", "mean_items", "mean_value"})
        elif packer.privacy.hides_any_item:
            row["name"] = None
    packer.add("clusters", clusters)
    marks = [
        row
        for row in packer.fetch(packer.reader.table(CLUSTER_ITEMS), "cluster rank")
        if row["cluster"] in described
    ]
    packer.labels = {row["item"]: row.pop("label") for row in marks}
    packer.add("marks", marks)
    return packer.part(("members", "grouped", "differ"))
