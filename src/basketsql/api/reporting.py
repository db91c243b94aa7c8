"""`report`: one offline HTML page for a published result."""

import os
import re
from pathlib import Path
from typing import Any

from basketsql.page.contents import gather
from basketsql.page.document import charting_script, document, is_report
from basketsql.storage.published import opened
from basketsql.storage.safe_files import check_replaceable, check_target, replacing


def report(name: str, *, db: Any = None, output: str | os.PathLike[str] | None = None) -> Path:
    """Write a page for merchandisers, and return its path.

    name: The name that `into` gave the rules.
    db: The database that they are in.
    output: The file to write. Left out, it is NAME.html.
    """
    charting = charting_script()
    path = Path(output or re.sub(r"[^\w.-]", "_", name) + ".html").expanduser()
    check_target("output", str(path), {"database": db})
    check_replaceable("output", path, is_report)
    with opened(name, db) as published, published.workspace.engine.transaction():
        contents = gather(published)
    with replacing("output", path, is_report) as draft:
        draft.write_text(document(contents, charting), encoding="utf-8")
    return path
