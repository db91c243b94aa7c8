"""The report's part for recommendations. It holds no customer."""

from typing import Any

from basketsql.commands.recommend.tables import CLUSTERS, CUSTOMERS, RECOMMENDATIONS
from basketsql.page import FEWEST_DESCRIBED, Packer


def part(packer: Packer) -> dict[str, Any]:
    reader = packer.reader
    tables = {kind.name: reader.table(kind) for kind in (RECOMMENDATIONS, CUSTOMERS, CLUSTERS)}
    table = packer.workspace.subquery(
        "recommend/page.offers", fewest=FEWEST_DESCRIBED, repeats="repeats" in packer.run.options, **tables
    )
    offers = packer.fetch(table, "-customers cluster item", packer.most_rows)
    packer.labels = {row["item"]: row.pop("label") for row in offers}
    packer.add("offers", offers, packer.count(table))
    clusters = packer.workspace.subquery(
        "recommend/page.clusters", clusters=tables["clusters"], fewest=FEWEST_DESCRIBED
    )
    rows = packer.fetch(clusters, "cluster")
    packer.add(
        "clusters", [row | {"description": None} for row in rows] if packer.privacy.hides_any_item else rows
    )
    return packer.part(("customers", "recommendations", "holdout"), fewest=FEWEST_DESCRIBED)
