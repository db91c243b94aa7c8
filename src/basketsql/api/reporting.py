"""`report`: one offline HTML page for a result."""

import os
import re
from pathlib import Path
from typing import Any

from basketsql.api.opening import reading
from basketsql.page.contents import gather
from basketsql.page.document import chart_library, document, is_report
from basketsql.results.result import Result
from basketsql.storage.safe_files import check_replaceable, check_target, replacing


def report(name: str | Result, *, db: Any = None, output: str | os.PathLike[str] | None = None) -> Path:
    """Write a page for people who do not write SQL, and return its path.

    name: The name that `into` gave a result, or a result that is still open.
    db: The database that a published result is in.
    output: The file to write. Left out, it is NAME.html, or result.html.
    """
    charting = chart_library()
    with reading(name, db) as reader:
        path = Path(output or re.sub(r"[^\w.-]", "_", reader.name) + ".html").expanduser()
        check_target("output", str(path), {"database": reader.db})
        check_replaceable("output", path, is_report)
        with reader.unchanging():
            contents = gather(reader)
    with replacing("output", path, is_report) as draft:
        draft.write_text(document(contents, charting).html, encoding="utf-8")
    return path
