"""The courses of the findings, for the page."""

from collections import defaultdict
from typing import Any

from basketsql.commands.mine.history_screen import comparable_runs, current_segments
from basketsql.commands.mine.tables import HISTORY
from basketsql.page import Packer
from basketsql.workspace import Row


def add(packer: Packer) -> dict[str, Any] | None:
    reader, last = packer.reader, packer.run
    runs = comparable_runs(reader) if reader.has(HISTORY) else []
    if len(runs) < 2 or runs[0] != last:
        return None
    ids = [run.summary["run_id"] for run in runs]
    known = {"history": reader.table(HISTORY), "by": current_segments(reader), "runs": ids}
    table = packer.workspace.subquery("mine/page.history", **known)
    rows, total = packer.fetch(table, "age rank finding_id", packer.most_rows), packer.count(table)
    if total > len(rows):
        rows = [row for row in rows if row["run_id"] != rows[-1]["run_id"]]
        runs = runs[: ids.index(rows[-1]["run_id"]) + 1] if rows else []
    places = {run.summary["run_id"]: place for place, run in enumerate(reversed(runs))}
    gone = defaultdict(list)
    for run in runs:
        for each in run.summary["gone_findings"]:
            gone[each["finding_id"]].append(places[run.summary["run_id"]])

    def is_lost(items: list[str]) -> bool:
        is_known = "label" not in last.options or all(item in packer.labels for item in items)
        return not (is_known or any(map(packer.privacy.stand_in, items)))

    courses: dict[str, Row] = {}
    numbers: dict[str, int] = {}
    for row in rows:
        numbers.setdefault(row["finding_id"], len(numbers))
        courses.setdefault(
            row["finding_id"],
            {name: value for name, value in row.items() if name.startswith("segment_") or name == "items"}
            | {
                "id": row["finding_id"][:10],
                "gone": gone[row["finding_id"]],
                # An item that is no longer frequent has its label only here.
                "rule": row["rule"].replace(" => ", " + ") if is_lost(row["items"]) else None,
            },
        )
    packer.add("courses", list(courses.values()))
    figures = ("rank", "count", "total_baskets", "adjusted_lift", "is_new")
    points = [
        {
            "course": numbers[row["finding_id"]],
            "run": places[row["run_id"]],
            **{name: row[name] for name in figures},
        }
        for row in rows
    ]
    packer.add("history", points, total)
    return {
        "runs": [
            {
                "as_of": run.as_of,
                "finished": run.finished_at[:19],
                "thinDays": run.summary.get("thin_days", []),
                # A summary names only the first few.
                "unnamedGone": run.summary["gone"] - len(run.summary["gone_findings"]),
            }
            for run in reversed(runs)
        ]
    }
