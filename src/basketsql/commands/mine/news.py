"""Tells which findings are new or gone since the last run that was published under a name."""

from dataclasses import dataclass
from typing import Any

from basketsql.commands.mine.history import History
from basketsql.commands.mine.tables import ITEMSETS
from basketsql.core import Answer, Tester, count_itemsets
from basketsql.publishing import Namesakes, Night
from basketsql.results import Listing, PastRun
from basketsql.workspace import Row, Sql, Table, Workspace

_NAMED_IN_SUMMARY = 20
# Two runs look for the same findings, though these differ.
_MAY_DIFFER = {
    *("source", "where", "basket_where", "label", "value", "measures", "significance", "customer"),
    *("min_support", "min_count", "min_confidence", "min_lift", "min_improvement", "most_frequent"),
    *("time", "window", "as_of", "allow_for"),
}


@dataclass(frozen=True)
class News:
    history: History
    figures: dict[str, Any]


def _is_comparable(run: PastRun | None, record: dict[str, Any]) -> bool:
    return bool(run and "new" in run.summary and set(run.differences(record)) <= _MAY_DIFFER)


def _has_same_types(workspace: Workspace, itemsets: Sql, tonight: Table, by: tuple[str, ...]) -> bool:
    old, new = ({each.name: each for each in workspace.columns(table)} for table in (itemsets, tonight))
    names = {"items": "items", **{name: f"segment_{place}" for place, name in enumerate(by, 1)}}
    return all(name in old and old[name].type == new[own].type for name, own in names.items())


def _gone(answer: Answer, last: Table, tonight: Table) -> list[Row]:
    workspace = answer.workspace.knowing(last=last, limit=_NAMED_IN_SUMMARY)
    missing = workspace.table("mine/news.missing", tonight=tonight, counts=answer.coded.overview.counts)
    if not missing.rows:
        return []
    counts = count_itemsets(answer.coded, workspace.table("mine/news.countable", missing=missing))
    if not workspace.rows("mine/news.gone", missing=missing, counts=counts, passing=None):
        return []
    # Tested afresh, since the run itself may not have tested them.
    passing = Tester(answer).run(workspace.subquery("mine/news.frequent", missing=missing)).passing
    return workspace.rows("mine/news.gone", missing=missing, counts=counts, passing=passing)


def _figures(**rows: list[Row]) -> dict[str, Any]:
    totals = {kind: found[0]["total"] if found else 0 for kind, found in rows.items()}
    return totals | {
        f"{kind}_findings": [{"finding_id": row["finding_id"], "name": row["name"]} for row in found]
        for kind, found in rows.items()
    }


def of_night(
    published: Namesakes, night: Night, record: dict[str, Any], answer: Answer, findings: Listing, keep: int
) -> News:
    workspace, by, options = answer.workspace, answer.coded.layout.segment_names, answer.options
    known = {
        "findings": findings.table,
        "by": findings.segment_names,
        "has_customers": bool(options.customer),
    }
    tonight = workspace.table("mine/tonight", **known)
    history = History(workspace, published, tonight, by, night, keep)
    # A retry is judged against the night before, though the published itemsets are its own earlier try's.
    before, runs = night.before, [*night.tries[:1], night.before]
    itemsets = published.tables[ITEMSETS].sql if history.table and published.is_ours(ITEMSETS) else None
    is_judged = (
        options.has_findings and not night.is_backfill and all(_is_comparable(run, record) for run in runs)
    )
    if not (is_judged and before and itemsets and _has_same_types(workspace, itemsets, tonight, by)):
        history.rows = workspace.subquery("mine/news.unjudged", tonight=tonight)
        return News(history, _figures(new=[], gone=[]) if options.has_findings else {})
    known = {"history": history.table, "stored": history.stored_segments()}
    *tried, last = (
        workspace.table("mine/news.last", run_id=run.summary["run_id"], **known) for run in runs if run
    )
    latest = night.runs[0]
    known = {"itemsets": itemsets, "min_count": latest.summary["min_count"], "min_support": latest.support}
    known |= {"tonight": tonight, "last": last, "tried": next(iter(tried), None), "by": by}
    history.rows = workspace.table("mine/news.judged", **known)
    new = workspace.rows("mine/news.new", judged=history.rows, limit=_NAMED_IN_SUMMARY)
    figures = _figures(new=new, gone=_gone(answer, last, tonight))
    # A short history may have let the night before go.
    if tried and not last.rows:
        figures |= {name: latest.summary[name] for name in ("gone", "gone_findings")}
    return News(history, figures)
