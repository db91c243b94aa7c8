"""Chooses what fits on the page."""

from collections.abc import Iterable
from typing import Any

from basketsql.engines.base import Row
from basketsql.page.document import embedded
from basketsql.page.settings import shareable
from basketsql.results.reader import Reader

# With the charting library's 5 MB, these keep the page under 10.
_RULES_BYTES = 2_000_000
_PAIRS_BYTES = 2_000_000
_MOST_ROWS = 40_000
_MOST_SEGMENTS = 500
_LONGEST_TEXT = 300
_EXTRAS = ("customers", "rule_value", "adjusted_lift")


def _compact(value: Any) -> Any:
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(f"{value:.6g}")
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return value[:_LONGEST_TEXT] + "…"
    return value


def _segment(row: Row) -> tuple[str | None, ...]:
    return tuple(value for name, value in row.items() if name.startswith("segment_"))


def _fitting(rows: Iterable[Row], places: dict[Any, int], room: int) -> dict[str, Any]:
    """As many of the rows as fit, each with its segment's place first."""
    kept: list[list[Any]] = []
    names: list[str] = []
    for row in rows:
        if _segment(row) in places:
            names = [name for name in row if not name.startswith(("segment_", "place"))]
            cells = [places[_segment(row)], *(_compact(row[name]) for name in names)]
            room -= len(embedded(cells).encode()) + 1
            if room < 0:
                break
            kept.append(cells)
    return {"columns": ["segment", *names], "rows": kept}


def gather(reader: Reader) -> dict[str, Any]:
    workspace = reader.workspace
    all_rules, items, all_pairs = map(reader.table, ("rules", "items", "pairs"))
    run = reader.latest_run("mine")
    by = reader.segment_names("rules")
    segments = workspace.rows("page/segments", by=by, limit=_MOST_SEGMENTS + 1, items=items, rules=all_rules)
    places = {_segment(row): place for place, row in enumerate(segments[:_MOST_SEGMENTS])}
    extras = [
        column.name
        for column in workspace.columns(all_rules)
        if column.name in _EXTRAS and column.name not in by
    ]
    rules = workspace.rows("page/rules", by=by, extras=extras, limit=_MOST_ROWS, rules=all_rules)
    pairs = workspace.rows("page/pairs", by=by, limit=_MOST_ROWS, items=items, pairs=all_pairs)
    are_customers = run.options.get("customer", "").casefold() in map(str.casefold, run.options.get("by", ()))
    return {
        "name": reader.name,
        "isPublished": reader.has("runs"),
        "finished": run.finished_at[:16],
        "options": {name: _compact(value) for name, value in shareable(run.options).items()},
        "summary": {name: run.summary[name] for name in ("rows", "baskets", "rules", "min_count", "seconds")},
        # Their text can quote a basket's key.
        "warnings": len(run.summary["warnings"]),
        "by": by,
        "hasMoreSegments": len(segments) > _MOST_SEGMENTS,
        "segments": [
            {
                "name": f"customer {place}"
                if are_customers
                else _compact(", ".join("(none)" if value is None else value for value in _segment(row))),
                **{name: int(row[name] or 0) for name in ("baskets", "products", "rules")},
            }
            for place, row in enumerate(segments[:_MOST_SEGMENTS], 1)
        ],
        "rules": _fitting(rules, places, _RULES_BYTES),
        "pairs": _fitting(pairs, places, _PAIRS_BYTES),
        "allPairs": workspace.row("lib/relations.row_count", table=all_pairs)["total"],
    }
