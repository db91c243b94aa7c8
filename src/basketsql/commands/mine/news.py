"""Tells which findings are new or gone since the last run that was published under a name."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from basketsql.commands.mine import MineOptions
from basketsql.commands.mine.history import History
from basketsql.commands.mine.tables import ITEMSETS
from basketsql.core import Answer, BasketFacts, Coded, Tester, count_itemsets
from basketsql.publishing import Namesakes
from basketsql.results import Listing, PastRun
from basketsql.workspace import Row, Sql, Table, Workspace

_NAMED_IN_SUMMARY = 20
# Two runs look for the same findings, though these differ.
_MAY_DIFFER = {
    *("source", "where", "basket_where", "label", "value", "measures", "significance", "customer"),
    *("min_support", "min_count", "min_confidence", "min_lift", "min_improvement", "most_frequent"),
}


@dataclass(frozen=True)
class Night:
    history: History
    figures: dict[str, Any]


def _comparable_run(published: Namesakes, history: History, record: dict[str, Any]) -> PastRun | None:
    last = published.latest_run("mine")
    if not (last and "new" in last.summary and history.table and published.is_ours(ITEMSETS)):
        return None
    return None if set(last.differences(record)) - _MAY_DIFFER else last


def _has_same_types(workspace: Workspace, itemsets: Sql, tonight: Table, by: tuple[str, ...]) -> bool:
    old, new = ({each.name: each for each in workspace.columns(table)} for table in (itemsets, tonight))
    names = {"items": "items", **{name: f"segment_{place}" for place, name in enumerate(by, 1)}}
    return all(name in old and old[name].type == new[own].type for name, own in names.items())


def _gone(
    workspace: Workspace,
    coded: Coded,
    facts: BasketFacts,
    answer: Answer,
    last: Table,
    tonight: Table,
    options: MineOptions,
) -> list[Row]:
    overview = coded.overview
    missing = workspace.table(
        "mine/news.missing", last=last, tonight=tonight, counts=overview.counts, items=coded.items
    )
    if not missing.rows:
        return []
    counts = count_itemsets(workspace, coded, workspace.table("mine/news.countable", missing=missing))
    gone = partial(
        workspace.rows,
        "mine/news.gone",
        missing=missing,
        last=last,
        counts=counts,
        segments=overview.segments,
        limit=_NAMED_IN_SUMMARY,
    )
    if not gone(passing=None):
        return []
    # Tested afresh, since the run itself tests only what has a rule.
    frequent = workspace.subquery("mine/news.frequent", missing=missing, lattice=answer.lattice.table)
    return gone(
        passing=Tester(workspace, coded, answer, options).run(frequent, facts.basket_customers).passing
    )


def _figures(**rows: list[Row]) -> dict[str, Any]:
    totals = {kind: found[0]["total"] if found else 0 for kind, found in rows.items()}
    return totals | {
        f"{kind}_findings": [{"finding_id": row["finding_id"], "name": row["name"]} for row in found]
        for kind, found in rows.items()
    }


def of_night(
    workspace: Workspace,
    published: Namesakes,
    record: dict[str, Any],
    coded: Coded,
    facts: BasketFacts,
    answer: Answer,
    listing: Listing,
    options: MineOptions,
) -> Night:
    layout, segments = coded.layout, coded.overview.segments
    tonight = workspace.table(
        "mine/tonight",
        findings=listing.table,
        by=listing.segment_names,
        layout=layout,
        segments=segments,
        items=coded.items,
        names=coded.names,
        has_customers=bool(options.customer),
    )
    history = History(workspace, published, tonight, layout.segment_names, options.keep_history)
    run = _comparable_run(published, history, record) if options.has_findings else None
    itemsets = published.tables[ITEMSETS].sql if run else None
    if not (run and itemsets and _has_same_types(workspace, itemsets, tonight, layout.segment_names)):
        history.rows = workspace.subquery("mine/news.unjudged", tonight=tonight)
        return Night(history, _figures(new=[], gone=[]) if options.has_findings else {})
    last = workspace.table(
        "mine/news.last",
        history=history.table,
        run_id=run.summary["run_id"],
        layout=layout,
        stored=history.stored_segments(),
        segments=segments,
    )
    history.rows = workspace.table(
        "mine/news.judged",
        tonight=tonight,
        last=last,
        itemsets=itemsets,
        by=layout.segment_names,
        min_count=run.summary["min_count"],
        min_support=run.support,
    )
    new = workspace.rows("mine/news.new", judged=history.rows, layout=layout, limit=_NAMED_IN_SUMMARY)
    gone = _gone(workspace, coded, facts, answer, last, tonight, options)
    return Night(history, _figures(new=new, gone=gone))
