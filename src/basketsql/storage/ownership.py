"""Tells our tables from everyone else's."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from basketsql.engines.base import Column, Stored
from basketsql.errors import InputError
from basketsql.results.columns import TABLES, ending_of
from basketsql.runs.workspace import Workspace
from basketsql.sqlgen.expressions import name_parts

FORMAT_VERSION = 1
# The comment on everything that we store is how we know it again.
MARK = f"Made by basketsql, format {FORMAT_VERSION}."
_RUNS_SEARCHED = 1000
_NOT_ABOUT_THE_ANSWER = {
    *("into", "allow_empty", "max_drop", "keep_history", "memory_limit", "threads", "temp_directory"),
    *("max_itemsets", "max_rules", "max_basket_size"),
}


def is_ours(comment: str | None, name: str) -> bool:
    marked = re.match(r"Made by basketsql, format (\d+)\.", comment or "")
    if marked:
        _refuse_newer(int(marked[1]), name)
    return marked is not None


def _refuse_newer(version: int, name: str) -> None:
    if version > FORMAT_VERSION:
        raise InputError(f"{name} was made by a newer basketsql; upgrade this one")


@dataclass(frozen=True)
class PastRun:
    finished_at: str
    options: dict[str, Any]
    summary: dict[str, Any]

    @property
    def support(self) -> Fraction:
        """The share that its threshold was, or 0 if that was only a count."""
        is_counted = self.options.keys() & {"min_count", "most_frequent"}
        share = self.options.get("min_support", 0 if is_counted else "1/100")
        return Fraction(0 if share == "auto" else str(share))

    def differences(self, options: Mapping[str, Any]) -> list[str]:
        """The options, and the source, in which another run differs from this one."""
        names = {**options, **self.options}.keys() - _NOT_ABOUT_THE_ANSWER
        return sorted(name for name in names if self.options.get(name) != options.get(name))


class Namesakes:
    """The stored tables and views whose names are those of a result's tables, whoever made them."""

    def __init__(self, workspace: Workspace, stored: Sequence[Stored], stem: str) -> None:
        self._workspace = workspace
        self._stem = stem.lower()
        # Reversed, so that the nearest of one name wins.
        by_name = {each.name.lower(): each for each in reversed(stored)}
        names = {suffix: f"{self._stem}_{ending_of(suffix)}" for suffix in TABLES}
        self.tables = {suffix: by_name[name] for suffix, name in names.items() if name in by_name}
        self._columns: dict[str, list[Column]] = {}

    def columns(self, suffix: str) -> list[Column]:
        if suffix not in self._columns:
            self._columns[suffix] = self._workspace.columns(self.tables[suffix].sql)
        return self._columns[suffix]

    def is_marked(self, suffix: str) -> bool:
        return is_ours(self.tables[suffix].comment, self.tables[suffix].name)

    def is_ours(self, suffix: str) -> bool:
        if suffix not in self.tables or not self.tables[suffix].is_table:
            return False
        if not self.is_marked(suffix):
            return self._is_restored(suffix)
        # a_rule_items may be a's rule_items, or a_rule's items.
        kind = re.match(r"[^.]*\. Holds (\w+)\.", self.tables[suffix].comment or "")
        return kind[1] == suffix if kind else suffix == ending_of(suffix)

    def _is_restored(self, suffix: str) -> bool:
        """A dump can drop every comment. Then the proof is a run in NAME_runs that made this table."""
        if "runs" not in self.tables or self.is_marked("runs") or not self._has_our_columns("runs", {}):
            return False
        run = self.latest_run(TABLES[suffix].command)
        return run is not None and self._has_our_columns(suffix, run.options)

    def _has_our_columns(self, suffix: str, options: dict[str, Any]) -> bool:
        ours = TABLES[suffix].required(options)
        if TABLES[suffix].is_appended:
            return set(ours) <= {column.name for column in self.columns(suffix)}
        return tuple(self._after_segments(suffix, options)[: len(ours)]) == ours

    def _after_segments(self, suffix: str, options: dict[str, Any]) -> list[str]:
        segments = len(options.get("by", ())) if TABLES[suffix].has_segments else 0
        if suffix == "baskets":
            segments += len([key for key in options.get("basket", [""]) if key not in options.get("by", ())])
        return [column.name for column in self.columns(suffix)][segments:]

    def added_columns(self, suffix: str) -> list[str]:
        """The columns of one of our tables that we did not make."""
        table = TABLES[suffix]
        run = self.latest_run(table.command) if self.is_ours("runs") else None
        if run:
            names = self._after_segments(suffix, run.options)
        else:
            names = [column.name for column in self.columns(suffix)]
            names = names[names.index(table.first) :] if table.first in names else names
        return [name for name in names if name not in table.names(run.options if run else None)]

    @cached_property
    def _runs(self) -> list[PastRun]:
        if "runs" not in self.tables:
            return []
        runs = self.tables["runs"]
        rows = self._workspace.rows("published/probes.latest_runs", runs=runs.sql, limit=_RUNS_SEARCHED)
        try:
            past = [
                PastRun(row["finished_at"], json.loads(row["options"]), json.loads(row["summary"]))
                for row in rows
            ]
            # Without its comment, a copy under another name is its maker's.
            is_marked = self.is_marked("runs")
            past = [
                run for run in past if is_marked or name_parts(run.options["into"])[-1].lower() == self._stem
            ]
        except (ValueError, TypeError, KeyError):
            return []
        _refuse_newer(max((row["format_version"] for row in rows), default=0), runs.name)
        return past

    def runs(self, command: str) -> list[PastRun]:
        """The latest first."""
        return [run for run in self._runs if command in ("", run.options["command"])]

    def latest_run(self, command: str = "") -> PastRun | None:
        return next(iter(self.runs(command)), None)
