"""The report's part for baskets. It holds only their totals."""

from typing import Any

from basketsql.page import Packer


def part(packer: Packer) -> dict[str, Any]:
    wanted = {
        name: [packer.privacy.stand_in(item) or item for item in packer.run.options.get(name, [])]
        for name in ("holding", "lacking")
    }
    return packer.part(("baskets", "total_baskets", "customers"), **wanted)
