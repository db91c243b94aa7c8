"""Stores a run's tables under a name, and never loses anything that someone else made."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from basketsql.engines.base import Appended, Column, Planned
from basketsql.errors import InputError
from basketsql.results.columns import TABLES, Follows, ending_of
from basketsql.runs.workspace import Workspace
from basketsql.sqlgen.expressions import name_parts
from basketsql.sqlgen.fragments import Sql
from basketsql.storage.history import History
from basketsql.storage.ownership import FORMAT_VERSION, MARK, Namesakes


def _planned(name: str, old: Column | None, new: Column | None, *, by_kind: bool = False) -> Planned:
    """Lists and sums change a type's size, so only a change that is certain counts."""
    while old and old.element:
        old = old.element
    if old is None or new is None:
        return Planned(name)
    old_type, new_type = (each.kind if by_kind else re.sub(r"\(.*?\)", "", each.type) for each in (old, new))
    return Planned(name, None if old_type == new_type else new.type)


class Destination:
    def __init__(self, workspace: Workspace, into: str, suffixes: Iterable[str]) -> None:
        *container, self._stem = parts = name_parts(into)
        if not all(parts):
            raise InputError(f"into must be a name such as mart.affinity, not {into!r}")
        self.suffixes = tuple(suffixes)
        self._replaced = [suffix for suffix in self.suffixes if not TABLES[suffix].is_appended]
        self._workspace = workspace
        names = sorted(self._name(suffix).lower() for suffix in (*self.suffixes, "runs"))
        self._schema = workspace.engine.destination(container, names)
        self.existing = self._own_tables()
        self._check({suffix: [Planned(name) for name in self._old(suffix)] for suffix in self._replaced})

    def _name(self, suffix: str) -> str:
        return f"{self._stem}_{ending_of(suffix)}"

    def _old(self, suffix: str) -> dict[str, Column]:
        columns = self.existing.columns(suffix) if suffix in self.existing.tables else []
        return {column.name: column for column in columns}

    def _own_tables(self) -> Namesakes:
        """What is stored under our names, once it is certain that all of it is ours to replace."""
        existing = Namesakes(self._workspace, self._workspace.engine.stored(self._schema), self._stem)
        for suffix in filter(existing.tables.__contains__, (*self.suffixes, "runs")):
            stored = existing.tables[suffix]
            name = f"{self._schema[-1]}.{stored.name}"
            if not existing.is_ours(suffix):
                is_another = stored.is_table and existing.is_marked(suffix)
                cause = "is part of another result" if is_another else "basketsql did not make it"
                raise InputError(f"into: {name} exists and {cause}; choose another name")
            if suffix in self._replaced and (added := existing.added_columns(suffix)):
                raise InputError(
                    f"into: basketsql did not make the column {added[0]} of {name}, and a new run would lose "
                    f"it; move it to a table of your own, or choose another name"
                )
        return existing

    def _check(self, plans: Mapping[str, Sequence[Planned]]) -> None:
        replace = {self._name(suffix): plan for suffix, plan in plans.items()}
        append = [self._name(suffix) for suffix in (*self.suffixes, "runs") if suffix not in self._replaced]
        self._workspace.engine.check_publishing(self._schema, replace, append)

    def expect(
        self, options: Mapping[str, Any], segments: Mapping[str, Column], types: Mapping[Follows, Column]
    ) -> None:
        """Refuse now if the tables could not take the columns that this run is going to give them."""
        plans = {}
        for suffix in self._replaced:
            table, old = TABLES[suffix], self._old(suffix)
            named = zip(table.segment_names(segments, options), segments.values(), strict=False)
            plan = [_planned(name, old.get(name), new) for name, new in named]
            for field in (each for each in table.fields if each.is_there(options)):
                new = types.get(field.follows) if field.follows else None
                plan.append(_planned(field.name, old.get(field.name), new, by_kind=field.follows == "value"))
            plans[suffix] = plan
        self._check(plans)

    def _comment(self, suffix: str) -> str:
        """Our mark, followed by whatever a user has written there."""
        existing = self.existing
        written = existing.tables[suffix].comment or "" if suffix in existing.tables else ""
        if suffix in existing.tables and existing.is_marked(suffix):
            return written
        # A marked NAME_runs would no longer vouch for the restored tables of another command.
        others = existing.tables.keys() - {*self.suffixes, "runs"} if suffix == "runs" else set()
        if any(existing.is_ours(other) and not existing.is_marked(other) for other in others):
            return written
        return f"{MARK} Holds {suffix}. {written}".strip()

    def publish(
        self,
        tables: Mapping[str, Sql],
        options: dict[str, Any],
        summary: dict[str, Any],
        history: History | None,
    ) -> None:
        workspace, engine = self._workspace, self._workspace.engine
        now = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S.%f")
        run = workspace.render(
            "published/run",
            run_id=workspace.run_id,
            finished_at=now,
            options=json.dumps(options, ensure_ascii=False),
            summary=json.dumps(summary, ensure_ascii=False),
            format_version=FORMAT_VERSION,
        )
        replace = {self._name(suffix): select for suffix, select in tables.items()}
        for name, select in replace.items():
            workspace.log("publish", select, name)
        plans = {
            suffix: [Planned(column.name, column.type) for column in engine.describe(select)]
            for suffix, select in tables.items()
        }
        with engine.transaction(writing_to=self._schema):
            # Again, since someone may have taken a name, or hung something on a table, while we mined.
            self.existing = self._own_tables()
            self._check(plans)
            added = {**({"history": history.addition(now)} if history else {}), "runs": Appended(run)}
            comments = {self._name(suffix): self._comment(suffix) for suffix in (*tables, *added)}
            append = {self._name(suffix): rows for suffix, rows in added.items()}
            engine.publish(self._schema, replace, append, comments)
