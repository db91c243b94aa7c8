"""Chooses what fits on the page."""

import json

from basketsql.declarations import RUNS
from basketsql.errors import LimitError
from basketsql.page.document import Page, document, packed
from basketsql.page.packing import Packer
from basketsql.results import Reader
from basketsql.workspace import Sql

MOST_ROWS = 200_000
# With the chart library's 2 MB, this keeps the page under 10.
_MOST_BYTES = 7_000_000
_FEWEST_ROWS = 1000


def page_of(reader: Reader, charting: str, chosen: Sql | None = None) -> Page:
    """Everything under the result's name, or about the chosen items. The page opens on the first command."""
    commands = [each for each in reader.commands if each.publishes and reader.has(each.publishes[0])] or [
        reader.command
    ]
    if chosen:
        commands = [each for each in commands if each.name == reader.find("items").command]
    most_rows = MOST_ROWS
    while True:
        parts = {
            each.name: each.module("page").part(Packer(reader, each, most_rows, chosen)) for each in commands
        }
        contents = {"name": reader.name, "isPublished": reader.has(RUNS), "parts": parts}
        text = packed(json.dumps(contents, ensure_ascii=False, separators=(",", ":"), allow_nan=False))
        if len(text) <= _MOST_BYTES:
            return document(text, charting, commands)
        if most_rows <= _FEWEST_ROWS:
            raise LimitError("the result's segments and names alone would make a page of over 10 MB")
        most_rows //= 2
