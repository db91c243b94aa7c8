"""The report's part for baskets. It holds only their totals."""

from typing import Any

from basketsql.page import Packer


def part(packer: Packer) -> dict[str, Any]:
    packer.labels = packer.run.summary.get("labels", {})
    wanted = {name: packer.coded(packer.run.options.get(name, [])) for name in ("holding", "lacking")}
    return packer.part(("baskets", "total_baskets", "customers"), **wanted)
