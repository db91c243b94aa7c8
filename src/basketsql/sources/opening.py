"""Finds out what a `source` argument is, and makes it readable."""

import os
import re
from typing import Any

from basketsql.declarations import FileOptions
from basketsql.errors import InputError, nearest
from basketsql.sources.files import elsewhere, formats, reading
from basketsql.sources.frames import open_frame
from basketsql.sources.needs import Needs
from basketsql.sources.source import Source
from basketsql.workspace import Engine, Sql, Stored, Workspace, expressions


def _find_table(engine: Engine, name: str) -> Stored | None:
    parts = expressions.name_parts(name.replace(engine.dialect.name_quote, '"'))
    is_name = len(parts) <= 3 and not expressions.is_query(name, engine.dialect)
    return engine.find([name]) or (engine.find(parts) if is_name else None)


def _is_on_disk(source: Any) -> bool:
    return not formats.is_url(source) and (formats.is_file(source) or formats.is_folder(source))


def names_a_file(workspace: Workspace, source: Any) -> bool:
    """A table is preferred to a file or folder of its name."""
    return _is_on_disk(source) and not (isinstance(source, str) and _find_table(workspace.engine, source))


def open_source(workspace: Workspace, source: Any, options: FileOptions, needs: Needs) -> Source:
    opened = _opened(workspace, source, options, needs)
    if needs.layout == "lines" and not (opened.is_lines or opened.is_blank):
        raise InputError(
            "layout lines reads a text file, a workbook or a list of lists, and this source is none"
        )
    if opened.is_lines and needs.layout not in (None, "lines"):
        raise InputError(
            "in this source each basket is a list of items, so leave out basket, item and layout"
        )
    return opened


def _opened(workspace: Workspace, source: Any, options: FileOptions, needs: Needs) -> Source:
    if isinstance(source, str) and not source.strip():
        raise InputError("source is empty: name a table, a SELECT or a file")
    if formats.is_url(source):
        format = formats.format_of(re.split("[?#]", source)[0])
        raise elsewhere.url_error(source.strip(), format, workspace.dialect)
    stored = _find_table(workspace.engine, source) if isinstance(source, str) else None
    if not stored and _is_on_disk(source):
        return reading.read(workspace, os.fspath(source), options, needs)

    options.refuse(tuple(FileOptions.declarations()), "with a source that is not a file")
    if stored:
        still = stored.still if workspace.engine.has_snapshots else None
        return Source(
            workspace, still or stored.sql, is_repeatable=still is not None, is_table=stored.is_table
        )
    if not isinstance(source, str):
        return open_frame(workspace, source, needs)
    if expressions.is_query(source, workspace.dialect):
        query = expressions.query(source, workspace.dialect)
        return Source(workspace, Sql("{} AS source").fill(query), is_repeatable=False)
    *container, name = expressions.name_parts(source)[-3:]
    known = [each.name for each in workspace.engine.stored(container)]
    advice = nearest(name, known) or "; a table needs db and its schema's name, or a SELECT can read it"
    raise InputError(f"there is no table, view or file {source!r}{advice}")
