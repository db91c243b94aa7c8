"""The report's part for predictions. It holds only their totals."""

from typing import Any

from basketsql.commands.predict import PREDICTIONS
from basketsql.page import Packer


def part(packer: Packer) -> dict[str, Any]:
    totals = packer.workspace.subquery("predict/page", predictions=packer.reader.table(PREDICTIONS))
    packer.add("predicted", packer.fetch(totals, "-count prediction"))
    return packer.part(("baskets",))
