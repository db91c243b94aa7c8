"""Stores a run's tables under a name, and never touches an object that someone else made."""

import json
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from basketsql.engines.base import Stored
from basketsql.errors import InputError
from basketsql.sqlgen.expressions import name_parts
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import Workspace

FORMAT_VERSION = 1
# The comment on everything that we store is how we know it again.
MARK = f"Made by basketsql, format {FORMAT_VERSION}."


def _mark_of(suffix: str) -> str:
    return f"{MARK} Holds {suffix}."


def holds(stored: Stored, suffix: str) -> bool:
    """Whether this is our table of that kind. a_rule_items may be a's rule_items, or a_rule's items."""
    kind = re.match(r"[^.]*\. Holds (\w+)\.", stored.comment or "")
    return is_ours(stored.comment, stored.name) and (kind is None or kind[1] == suffix)


def is_ours(comment: str | None, name: str) -> bool:
    marked = re.match(r"Made by basketsql, format (\d+)\.", comment or "")
    if marked and int(marked[1]) > FORMAT_VERSION:
        raise InputError(f"{name} was made by a newer basketsql; upgrade this one")
    return marked is not None


class Destination:
    def __init__(self, workspace: Workspace, into: str, suffixes: Iterable[str]) -> None:
        *container, self._stem = parts = name_parts(into)
        if not all(parts):
            raise InputError(f"into must be a name such as mart.affinity, not {into!r}")
        self.suffixes = tuple(suffixes)
        self._workspace = workspace
        self._names = {f"{self._stem}_{suffix}".lower(): suffix for suffix in (*self.suffixes, "runs")}
        self._schema = workspace.engine.destination(container, sorted(self._names))
        self._refuse_foreign()

    def _refuse_foreign(self) -> None:
        for stored in self._workspace.engine.stored(self._schema):
            suffix = self._names.get(stored.name.lower())
            if suffix and not (stored.is_table and holds(stored, suffix)):
                is_another = stored.is_table and is_ours(stored.comment, stored.name)
                cause = "is part of another result" if is_another else "basketsql did not make it"
                raise InputError(
                    f"into: {self._schema[-1]}.{stored.name} exists and {cause}; choose another name"
                )

    def publish(self, tables: Mapping[str, Sql], options: dict[str, Any], summary: dict[str, Any]) -> None:
        workspace = self._workspace
        run = workspace.render(
            "publish/run",
            run_id=workspace.run_id,
            finished_at=datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S.%f"),
            options=json.dumps(options, ensure_ascii=False),
            summary=json.dumps(summary, ensure_ascii=False),
            format_version=FORMAT_VERSION,
        )
        replace = {f"{self._stem}_{suffix}": select for suffix, select in tables.items()}
        for name, select in replace.items():
            workspace.log("publish", select, name)
        comments = {f"{self._stem}_{suffix}": _mark_of(suffix) for suffix in (*tables, "runs")}
        with workspace.engine.transaction(writing_to=self._schema):
            # Again, since someone may have taken a name while we mined.
            self._refuse_foreign()
            workspace.engine.publish(self._schema, replace, {f"{self._stem}_runs": run}, comments)
