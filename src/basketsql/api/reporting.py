"""`report`: one offline HTML page for a published result."""

import os
import re
from pathlib import Path
from typing import Any

from basketsql.errors import InputError
from basketsql.page.contents import gather
from basketsql.page.document import GENERATOR, charting_script, document
from basketsql.published import opened
from basketsql.safe_files import check_target, replacing


def report(name: str, *, db: Any = None, output: str | os.PathLike[str] | None = None) -> Path:
    """Write a page for merchandisers, and return its path.

    name: The name that `into` gave the rules.
    db: The database that they are in.
    output: The file to write. Left out, it is NAME.html.
    """
    charting = charting_script()
    path = Path(output or re.sub(r"[^\w.-]", "_", name) + ".html").expanduser()
    check_target("output", str(path), {"database": db})
    if path.is_file() and path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"output {path} exists and is not a web page; give a name that ends in .html")
    if output is None and path.exists() and GENERATOR.encode() not in path.read_bytes():
        raise InputError(f"{path} exists and is not a basketsql report; name a file with output")
    with opened(name, db) as published, published.workspace.engine.transaction():
        contents = gather(published)
    with replacing(path) as draft:
        draft.write_text(document(contents, charting), encoding="utf-8")
    return path
