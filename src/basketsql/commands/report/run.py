"""Writes a result's page to a file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from basketsql.commands.opening import named_items, reading
from basketsql.commands.report import ReportOptions
from basketsql.declarations import OutputOptions
from basketsql.page import chart_library, is_report, page_of
from basketsql.publishing import check_replaceable, check_target, replacing
from basketsql.runs import Result
from basketsql.text import inert


def report(
    name: str | Result, *, db: Any = None, item: Any = None, output: str | os.PathLike[str] | None = None
) -> Path:
    """Write a page for people who do not write SQL, and return its path.

    name: The name that `into` gave a result, or a result that is still open.
    db: The database that a published result is in.
    item: Make the page only about this item, or these, so that all that is known of them fits.
    output: The file to write. Left out, it is NAME.html, or result.html.
    """
    charting, items = chart_library(), ReportOptions.parse({"item": item}).item
    with reading(name, db) as reader:
        path = Path(
            output or re.sub(r"[^\w.-]", "_", name if isinstance(name, str) else "result") + ".html"
        ).expanduser()
        check_target("output", str(path), {"database": reader.db})
        check_replaceable("output", path, is_report)
        with reader.unchanging():
            page = page_of(reader, charting, named_items(reader, items) if items else None)
    with replacing("output", path, is_report) as draft:
        draft.write_text(page.html, encoding="utf-8")
    return path


@contextmanager
def on_terminal(_: OutputOptions, settings: dict[str, Any]) -> Iterator[str]:
    yield inert(f"wrote {report(**settings)}") + "\n"
