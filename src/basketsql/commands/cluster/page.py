"""The report's part for clusters. It holds no member."""

from typing import Any

from basketsql.commands.cluster.tables import CLUSTER_ITEMS, CLUSTERS
from basketsql.page import FEWEST_DESCRIBED, Packer


def part(packer: Packer) -> dict[str, Any]:
    clusters = packer.fetch(packer.reader.table(CLUSTERS), "cluster")
    for row in clusters:
        if row["members"] < FEWEST_DESCRIBED:
            row |= dict.fromkeys(row.keys() & {"name", "mean_items", "mean_value"})
        elif packer.privacy.hides_any_item:
            row["name"] = None
    packer.add("clusters", clusters)
    sizes = {row["cluster"]: row["members"] for row in clusters}
    marks = packer.fetch(packer.reader.table(CLUSTER_ITEMS), "cluster rank")
    marks = [row for row in marks if round(row["share"] * sizes[row["cluster"]]) >= FEWEST_DESCRIBED]
    packer.labels = {row["item"]: row.pop("label") for row in marks}
    packer.add("marks", marks)
    return packer.part(("members", "grouped", "differ"))
