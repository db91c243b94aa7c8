"""Stores a run's tables under a name, and never loses anything that someone else made."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from basketsql.declarations import RUNS, Follows, ResultTable
from basketsql.errors import InputError
from basketsql.publishing.comments import for_columns, refuse_to_lose
from basketsql.publishing.nights import Night
from basketsql.publishing.ownership import FORMAT_VERSION, MARK, Namesakes
from basketsql.workspace import Appended, Column, Comments, Planned, Sql, Workspace, name_parts


def _planned(name: str, old: Column | None, new: Column | None, *, by_kind: bool = False) -> Planned:
    """Lists and sums change a type's size, so only a change that is certain counts."""
    while old and old.element:
        old = old.element
    if old is None or new is None:
        return Planned(name)
    old_type, new_type = (each.kind if by_kind else re.sub(r"\(.*?\)", "", each.type) for each in (old, new))
    return Planned(name, None if old_type == new_type else new.type)


class Destination:
    def __init__(self, workspace: Workspace, into: str, kinds: Iterable[ResultTable]) -> None:
        *container, self._stem = parts = name_parts(into)
        if not all(parts):
            raise InputError(f"into must be a name such as mart.affinity, not {into!r}")
        self._kinds = [*(kind for kind in kinds if not kind.picked_from), RUNS]
        self._replaced = [kind for kind in self._kinds[:-1] if not kind.is_appended]
        self._workspace = workspace
        names = sorted(self._name(kind).lower() for kind in self._kinds)
        self._schema = workspace.engine.destination(container, names)
        self.existing = self._own_tables()
        self._check(
            {kind: [Planned(each.name) for each in self.existing.columns(kind)] for kind in self._replaced}
        )

    def _name(self, kind: ResultTable) -> str:
        return f"{self._stem}_{kind.ending}"

    def _own_tables(self) -> Namesakes:
        """What is stored under our names, once it is certain that all of it is ours to replace."""
        existing = Namesakes(
            self._workspace, self._workspace.engine.stored(self._schema.parts), self._stem, self._kinds
        )
        for kind, stored in existing.tables.items():
            name = f"{self._schema.parts[-1]}.{stored.name}"
            if not existing.is_ours(kind):
                is_another = stored.is_table and existing.is_marked(kind)
                cause = "is part of another result" if is_another else "basketsql did not make it"
                raise InputError(f"into: {name} exists and {cause}; choose another name")
            if kind in self._replaced and (added := existing.added_columns(kind)):
                raise InputError(
                    f"into: basketsql did not make the column {added[0]} of {name}, and a new run would lose "
                    f"it; move it to a table of your own, or choose another name"
                )
        return existing

    def _check(self, plans: Mapping[ResultTable, Sequence[Planned]]) -> None:
        replace = {self._name(kind): plan for kind, plan in plans.items()}
        append = [self._name(kind) for kind in self._kinds if kind not in self._replaced]
        self._schema.check(replace, append)
        for kind, plan in plans.items():
            names = [each.name for each in plan]
            if any(each.name not in names for each in self.existing.columns(kind)):
                refuse_to_lose(self._name(kind), names, self._written(kind))

    def _written(self, kind: ResultTable) -> dict[str, str]:
        stored = self.existing.tables.get(kind)
        return self._schema.column_comments(stored.name) if stored else {}

    def expect(
        self,
        options: Mapping[str, Any],
        segments: Mapping[str, Column],
        types: Mapping[Follows, Column | None],
    ) -> None:
        """Refuse now if the tables could not take the columns that this run is going to give them."""
        plans = {}
        for kind in self._replaced:
            old = {column.name: column for column in self.existing.columns(kind)}
            named = zip(kind.segment_names(segments, options), segments.values(), strict=False)
            plans[kind] = [_planned(name, old.get(name), new) for name, new in named]
            for each in (each for each in kind.fields if each.is_there(options)):
                new = types.get(each.follows) if each.follows else None
                plans[kind].append(
                    _planned(each.name, old.get(each.name), new, by_kind=each.follows == "value")
                )
        self._check(plans)

    def _comment(self, kind: ResultTable, command: str) -> str:
        """Our mark, followed by whatever a user has written there."""
        existing = self.existing
        written = existing.tables[kind].comment or "" if kind in existing.tables else ""
        if existing.is_marked(kind) or (kind is RUNS and existing.vouches_for_others(command)):
            return written
        return f"{MARK} Holds {kind.mark}. {written}".strip()

    def publish(
        self,
        tables: Mapping[ResultTable, Sql],
        options: dict[str, Any],
        summary: dict[str, Any],
        additions: Mapping[ResultTable, Callable[[str], Appended]],
    ) -> None:
        """Each of the `additions` is given the time of publishing."""
        workspace, engine = self._workspace, self._workspace.engine
        now = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S.%f")
        figures = {name: workspace.render("publishing/figures.of_run", name=name) for name in RUNS.newer}
        run = workspace.render(
            "publishing/run",
            figures=figures,
            run_id=workspace.run_id,
            finished_at=now,
            options=json.dumps(options, ensure_ascii=False),
            summary=json.dumps(summary, ensure_ascii=False),
            format_version=FORMAT_VERSION,
        )
        replace = {self._name(kind): select for kind, select in tables.items()}
        for name, select in replace.items():
            workspace.log("publish", select, name)
        plans = {
            kind: [Planned(each.name, each.type) for each in engine.describe(select)]
            for kind, select in tables.items()
        }
        with engine.transaction(writing_to=self._schema.parts):
            # Again, since someone may have taken a name, or hung something on a table, while we mined.
            self.existing = self._own_tables()
            self._check(plans)
            if tables and Night(summary.get("as_of"), self.existing.runs(options["command"])).is_backfill:
                raise InputError(
                    "into: a later night was published while this one ran; run it again, as a backfill"
                )
            added = {kind: addition(now) for kind, addition in additions.items()}
            added[RUNS] = Appended(run, filled=figures)
            names = {kind: [each.name for each in plan] for kind, plan in plans.items()}
            names |= {
                kind: [each.name for each in engine.describe(rows.select)] for kind, rows in added.items()
            }
            comments = {
                self._name(kind): Comments(
                    self._comment(kind, options["command"]), for_columns(kind, own, self._written(kind))
                )
                for kind, own in names.items()
            }
            self._schema.publish(replace, {self._name(kind): rows for kind, rows in added.items()}, comments)
