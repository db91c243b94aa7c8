"""The report's part for a classifier."""

from typing import Any

from basketsql.commands.classify.tables import CLASSIFIER, CONFUSION
from basketsql.page import Packer, without_text


def part(packer: Packer) -> dict[str, Any]:
    reader = packer.reader
    rows = packer.fetch(reader.table(CLASSIFIER), "rank", packer.most_rows)
    packer.add("classifier", without_text(packer, rows), packer.run.summary["classifier"])
    packer.add("confusion", packer.fetch(reader.table(CONFUSION), "actual prediction"))
    return packer.part(
        ("baskets", "held_out", "accuracy", "majority_accuracy", "training_accuracy", "default_class")
    )
