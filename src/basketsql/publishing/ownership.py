"""Tells our tables from everyone else's."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from basketsql.declarations import RUNS, ResultTable
from basketsql.errors import InputError
from basketsql.results import PastRun
from basketsql.workspace import Column, Stored, Workspace, name_parts

FORMAT_VERSION = 1
# The comment on everything that we store is how we know it again.
MARK = f"Made by basketsql, format {FORMAT_VERSION}."
_RUNS_SEARCHED = 1000


def is_ours(comment: str | None, name: str) -> bool:
    marked = re.match(r"Made by basketsql, format (\d+)\.", comment or "")
    if marked:
        _refuse_newer(int(marked[1]), name)
    return marked is not None


def _refuse_newer(version: int, name: str) -> None:
    if version > FORMAT_VERSION:
        raise InputError(f"{name} was made by a newer basketsql; upgrade this one")


class Namesakes:
    """The stored tables and views whose names are those of a result's tables, whoever made them."""

    def __init__(
        self, workspace: Workspace, stored: Sequence[Stored], stem: str, kinds: Iterable[ResultTable]
    ) -> None:
        self._workspace = workspace
        self._stem = stem.lower()
        # Reversed, so that the nearest of one name wins.
        self._by_name = by_name = {each.name.lower(): each for each in reversed(stored)}
        names = {kind: f"{self._stem}_{kind.ending}" for kind in (*kinds, RUNS) if not kind.picked_from}
        self.tables = {kind: by_name[name] for kind, name in names.items() if name in by_name}
        self._columns: dict[ResultTable, list[Column]] = {}

    def columns(self, kind: ResultTable) -> list[Column]:
        if kind in self.tables and kind not in self._columns:
            self._columns[kind] = self._workspace.columns(self.tables[kind].sql)
        return self._columns.get(kind, [])

    def is_marked(self, kind: ResultTable) -> bool:
        return kind in self.tables and is_ours(self.tables[kind].comment, self.tables[kind].name)

    def is_ours(self, kind: ResultTable) -> bool:
        if kind not in self.tables or not self.tables[kind].is_table:
            return False
        if not self.is_marked(kind):
            return self._is_restored(kind)
        # a_rule_items may be a's rule_items, or a_rule's items.
        holds = re.match(r"[^.]*\. Holds (\w+)\.", self.tables[kind].comment or "")
        return (holds[1] if holds else kind.ending) == kind.mark

    def _is_restored(self, kind: ResultTable) -> bool:
        """A dump can drop every comment. Then the proof is a run in NAME_runs that made this table."""
        if RUNS not in self.tables or self.is_marked(RUNS) or not self._has_our_columns(RUNS, {}):
            return False
        run = self.latest_run(kind.command)
        return run is not None and self._has_our_columns(kind, run.options)

    def vouches_for_others(self, command: str) -> bool:
        """Whether NAME_runs may be the only proof that another command's restored tables are ours."""
        others = (each for name, each in self._by_name.items() if name.startswith(f"{self._stem}_"))
        unmarked = any(
            each not in self.tables.values() and not is_ours(each.comment, each.name) for each in others
        )
        return unmarked and len(self.runs(command)) < len(self.runs())

    def _has_our_columns(self, kind: ResultTable, options: dict[str, Any]) -> bool:
        ours = kind.required(options)
        if kind.is_appended:
            return set(ours) <= {column.name for column in self.columns(kind)}
        return tuple(self._after_segments(kind, options)[: len(ours)]) == ours

    def _after_segments(self, kind: ResultTable, options: dict[str, Any]) -> list[str]:
        by = options.get("by", ()) if kind.has_segments else ()
        keys = [key for key in kind.key_texts(options) if key not in by]
        return [column.name for column in self.columns(kind)][len(by) + len(keys) :]

    def added_columns(self, kind: ResultTable) -> list[str]:
        """The columns of one of our tables that we did not make."""
        run = self.latest_run(kind.command) if self.is_ours(RUNS) else None
        if run:
            names = self._after_segments(kind, run.options)
        else:
            names = [column.name for column in self.columns(kind)]
            names = names[names.index(kind.first) :] if kind.first in names else names
        return [name for name in names if name not in kind.names(run.options if run else None)]

    @cached_property
    def _runs(self) -> list[PastRun]:
        if RUNS not in self.tables:
            return []
        runs = self.tables[RUNS]
        rows = self._workspace.rows("publishing/probes.latest_runs", runs=runs.sql, limit=_RUNS_SEARCHED)
        try:
            past = [
                PastRun(row["finished_at"], json.loads(row["options"]), json.loads(row["summary"]))
                for row in rows
            ]
            # Without its comment, a copy under another name is its maker's.
            is_marked = self.is_marked(RUNS)
            past = [
                run for run in past if is_marked or name_parts(run.options["into"])[-1].lower() == self._stem
            ]
        except (ValueError, TypeError, KeyError):
            return []
        _refuse_newer(max((row["format_version"] for row in rows), default=0), runs.name)
        return past

    def every_run(self, command: str = "") -> list[PastRun]:
        """The latest first."""
        return [run for run in self._runs if command in ("", run.options["command"])]

    def runs(self, command: str = "") -> list[PastRun]:
        """Those that replaced the tables, as a backfill does not."""
        return [run for run in self.every_run(command) if not run.is_backfill]

    def latest_run(self, command: str = "") -> PastRun | None:
        return next(iter(self.runs(command)), None)
