"""`report`: one offline HTML page for a result."""

import os
import re
from pathlib import Path
from typing import Any

from basketsql.api.opening import reading
from basketsql.page.contents import gather
from basketsql.page.document import charting_script, document, is_report
from basketsql.results.result import Result
from basketsql.storage.safe_files import check_replaceable, check_target, replacing


def report(name: str | Result, *, db: Any = None, output: str | os.PathLike[str] | None = None) -> Path:
    """Write a page for merchandisers, and return its path.

    name: The name that `into` gave the rules, or a result of `mine` that is still open.
    db: The database that published rules are in.
    output: The file to write. Left out, it is NAME.html, or result.html.
    """
    charting = charting_script()
    with reading(name, db) as reader:
        path = Path(output or re.sub(r"[^\w.-]", "_", reader.name) + ".html").expanduser()
        check_target("output", str(path), {"database": reader.db})
        check_replaceable("output", path, is_report)
        with reader.unchanging():
            contents = gather(reader)
    with replacing("output", path, is_report) as draft:
        draft.write_text(document(contents, charting), encoding="utf-8")
    return path
