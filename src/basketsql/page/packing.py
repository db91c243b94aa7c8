"""Turns result rows into columns of small integers, which compress well."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from basketsql.declarations import Command, ResultTable
from basketsql.page.privacy import Privacy
from basketsql.page.settings import column_names, shareable
from basketsql.results import CLASSES, Listing, Reader, on_duckdb
from basketsql.workspace import Column, Row, Sql, expressions

_ITEMS = ("item", "other", "antecedent", "consequent", "items", "sequence")
_TEXTS = (*_ITEMS, *CLASSES)
_LONGEST_NAME = 500
Segment = tuple[str | None, ...]


def clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_NAME else text[:_LONGEST_NAME] + "…"


def _cell(name: str, value: Any) -> Any:
    if isinstance(value, str):
        return clipped(value)
    if not isinstance(value, float | Decimal):
        return value
    # Money and cuts stay exact. The rest is shown to three or four digits.
    return float(value) if name.endswith(("value", "cut")) else float(f"{value:.6g}")


def _as_read(column: Column) -> Column:
    """screens/printed.sql turns all but numbers into text."""
    if column.name in _TEXTS:
        return replace(column, kind="text")
    return replace(column, kind="integer") if column.kind == "boolean" else column


class Packer:
    """One command's part of the page. Its tables name items and segments by their places in two lists."""

    def __init__(self, reader: Reader, command: Command, most_rows: int, chosen: Sql | None = None) -> None:
        """With `chosen`, the page is only about those items."""
        self.reader, self.workspace, self.most_rows, self.chosen = reader, reader.workspace, most_rows, chosen
        self.run = reader.latest_run(command.name)
        self._declared = command.options.declarations()
        self.privacy = Privacy(reader.runs(command.name), self.workspace.dialect)
        self.labels: dict[str, str] = {}
        self.segments: dict[Segment, dict[str, Any]] = {}
        self._places: dict[Segment, int] = {}
        self._codes: dict[str, int] = {}
        self._tables: dict[str, Any] = {}

    def fetch(self, rows: Sql, order: str, limit: int | None = None) -> list[Row]:
        """`order` names columns, with - before those that descend. Items come back as text."""
        keys = [(name.lstrip("-"), name.startswith("-")) for name in order.split()]
        columns = self.workspace.columns(rows)
        keys += [(each.name, False) for each in columns if each.name.startswith("segment_")]
        with on_duckdb(Listing(self.workspace, rows, keys, limit=limit)) as (local, _):
            columns = list(map(_as_read, local.columns()))
            return local.workspace.rows("screens/printed", rows=local.rows, columns=columns)

    def select(self, table: Sql, names: Iterable[str], by: Sequence[str] = ()) -> Sql:
        """Those of these columns that the table has."""
        there = {column.name for column in self.workspace.columns(table)} - set(by)
        wanted = [name for name in names if name in there]
        return self.workspace.subquery("page/any.columns", table=table, by=by, names=wanted)

    def table(self, kind: ResultTable, *lists: str) -> Sql:
        """Its rows that have a chosen item: in one of these lists, or else as their `item`."""
        table = self.reader.table(kind)
        known = {"table": table, "chosen": self.chosen, "lists": list(map(Sql, lists))}
        return self.workspace.subquery("page/any.of_chosen", **known) if self.chosen else table

    def count(self, table: Sql) -> int:
        return int(self.workspace.row("lib/relations.row_count", table=table)["total"])

    def read_labels(self, items: Sql) -> None:
        rows = self.fetch(
            self.workspace.subquery("page/any.labels", items=items), "-count item", self.most_rows
        )
        self.labels |= {row["item"]: row["label"] for row in rows}

    @staticmethod
    def segment_of(row: Row) -> Segment:
        return tuple(value for name, value in row.items() if name.startswith("segment_"))

    def coded(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self.coded, value))
        return self._codes.setdefault(value, len(self._codes))

    def _place(self, segment: Segment) -> int:
        self.segments.setdefault(segment, {})
        return self._places.setdefault(segment, len(self._places))

    def add_segments(self, segments: dict[Segment, dict[str, Any]]) -> None:
        self.segments = segments
        self._places = {segment: place for place, segment in enumerate(segments)}

    def _cell(self, name: str, value: Any) -> Any:
        return self.privacy.class_name(value) if name in CLASSES else _cell(name, value)

    def add(self, name: str, rows: Sequence[Row], total: int | None = None, **notes: Any) -> None:
        """`total` is the rows that the database has, if these may be fewer."""
        columns: dict[str, list[Any]] = {"segment": [self._place(self.segment_of(row)) for row in rows]}
        for column in (each for row in rows[:1] for each in row if not each.startswith("segment_")):
            values = (row[column] for row in rows)
            columns[column] = [
                self.coded(each) if column in _ITEMS else self._cell(column, each) for each in values
            ]
        self._tables[name] = {"total": len(rows) if total is None else total, "columns": columns, **notes}

    def _segment_names(self) -> list[str]:
        if self.privacy.hides_segments:
            return [f"unnamed {place}" for place in range(1, len(self.segments) + 1)]
        names = [
            clipped(", ".join("(none)" if value is None else value or "(empty)" for value in segment))
            for segment in self.segments
        ]
        times = Counter(names)
        return [name if times[name] == 1 else f"{name} [{place}]" for place, name in enumerate(names, 1)]

    def part(self, figures: Iterable[str], **more: Any) -> dict[str, Any]:
        """`figures` are those of the summary that the page may show. Others can quote a key."""
        chosen = self.coded([row["item"] for row in self.fetch(self.chosen, "item")] if self.chosen else [])
        times = Counter(self.labels.values())
        labels = ((item, self.labels.get(item, item)) for item in self._codes)
        names = [
            clipped(label) + (f" [{clipped(item)}]" if times[label] > 1 else "") for item, label in labels
        ]
        hidden = [self.privacy.stand_in(item) for item in self._codes]
        summary = dict(self.run.summary)
        if "default_class" in summary:
            summary["default_class"] = self.privacy.class_name(summary["default_class"])
        options = shareable(self.run.options, self._declared, hides_items=self.privacy.hides_any_item)
        return {
            "finished": self.run.finished_at[:16],
            "dates": summary.get("dates"),
            "layout": self.run.layout,
            "isQuery": expressions.is_query(self.run.options["source"], self.workspace.dialect),
            "columns": column_names(self.run.options),
            "chosen": chosen,
            "options": {name: clipped(value) for name, value in options.items()},
            "summary": {name: summary[name] for name in ("rows", "seconds", *figures) if name in summary},
            "warnings": len(summary["warnings"]),
            "by": [],
            "segments": [
                {"name": name, **facts}
                for name, facts in zip(self._segment_names(), self.segments.values(), strict=True)
            ],
            # An item whose name is its own value has no key besides.
            "keys": [
                0 if stand_in or item == name else clipped(item)
                for item, name, stand_in in zip(self._codes, names, hidden, strict=True)
            ],
            "names": [stand_in or name for name, stand_in in zip(names, hidden, strict=True)],
            "tables": self._tables,
            **more,
        }
