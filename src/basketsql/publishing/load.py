"""How much data a run has, for the load guard to compare with the last run's."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from basketsql.core import Overview
from basketsql.publishing.nights import Days
from basketsql.sources import Layout
from basketsql.workspace import Row, Sql, Workspace

# Each summary lists them, so there is a limit.
MOST_SEGMENTS = 1000

# Each column's name and value.
Segment = tuple[tuple[str, str | None], ...]


@dataclass(frozen=True)
class Load:
    """A summary keeps this as `load`."""

    rows: int
    item_rows: int
    # The rows with a customer, a value, a class or a parent, by the option's text.
    filled: dict[str, int] = field(default_factory=dict)
    by: Sequence[str] = ()
    # The largest segments, each as its values, its baskets and its item rows.
    segments: Sequence[Sequence[Any]] = ()
    # With `time`, the fields of a Days.
    days: dict[str, Any] | None = None

    def grouped(self, columns: Sequence[str], figure: int) -> Counter[Segment]:
        sizes: Counter[Segment] = Counter()
        for row in self.segments:
            values = dict(zip(self.by, row, strict=False))
            sizes[tuple((name, values.get(name)) for name in columns)] += row[figure]
        return sizes


def measure(
    workspace: Workspace, layout: Layout, overview: Overview, options: Mapping[str, Any], days: Days | None
) -> Load:
    def filled(columns: Sequence[str]) -> Row:
        return (
            workspace.row("publishing/load.filled", rows=layout.rows, columns=list(map(Sql, columns)))
            if columns
            else {}
        )

    # A failed join can empty one of these columns, and with it a table of the result.
    joined = {
        "customer": options.get("customer"),
        "value": options.get("value"),
        "class": options.get("target"),
    }
    joined |= {f"parent_{place}": text for place, text in enumerate(options.get("taxonomy", ()), 1)}
    counts = filled([column.name for column in workspace.columns(layout.rows) if joined.get(column.name)])
    # Each cut gives a row another item, and the cuts differ from run to run.
    items = filled(layout.cut_cells) or workspace.row("publishing/load.item_rows", counts=overview.counts)
    known = {
        "layout": layout,
        "segments": overview.segments,
        "counts": overview.counts,
        "most": MOST_SEGMENTS,
    }
    largest = workspace.rows("publishing/load.largest_segments", **known) if layout.segments else []
    return Load(
        overview.rows,
        sum(items.values()),
        {str(joined[name]): count for name, count in counts.items()},
        list(layout.segment_names),
        [list(row.values()) for row in largest],
        vars(days) if days else None,
    )
