"""Chooses what fits on the page."""

import json
from collections.abc import Callable
from typing import Any

from basketsql.errors import LimitError
from basketsql.page import lists, mined, rule_tables
from basketsql.page.document import packed
from basketsql.page.packing import Packer
from basketsql.results.reader import Reader

MOST_ROWS = 200_000
# With the chart library's 2 MB, this keeps the page under 10.
_MOST_BYTES = 7_000_000
_FEWEST_ROWS = 1000
# For each command, a table that only it makes. A page opens on the first that it has.
_PARTS: dict[str, tuple[str, Callable[[Packer], dict[str, Any]]]] = {
    "mine": ("rules", mined.part),
    "compare": ("changes", rule_tables.changes),
    "related": ("related", lists.related),
    "sequences": ("sequence_rules", rule_tables.sequences),
    "recommend": ("recommendations", lists.recommendations),
    "classify": ("classifier", rule_tables.classifier),
    "baskets": ("baskets", lists.baskets),
}


def gather(reader: Reader) -> str:
    """Everything that is under the result's name, packed."""
    # With no table of any command, reading the first says which is missing.
    commands = [command for command, (table, _) in _PARTS.items() if reader.has(table)] or ["mine"]
    most_rows = MOST_ROWS
    while True:
        parts = {command: _PARTS[command][1](Packer(reader, command, most_rows)) for command in commands}
        contents = {"name": reader.name, "isPublished": reader.has("runs"), "parts": parts}
        text = packed(json.dumps(contents, ensure_ascii=False, separators=(",", ":"), allow_nan=False))
        if len(text) <= _MOST_BYTES:
            return text
        if most_rows <= _FEWEST_ROWS:
            raise LimitError("the result's segments and names alone would make a page of over 10 MB")
        most_rows //= 2
