"""What the week, and each column of `allow_for`, would explain."""

from dataclasses import dataclass

from basketsql.core.answer import Answer
from basketsql.core.evidence import occurrences_in_batches
from basketsql.workspace import Sql, Table

_FEWEST_DAYS_FOR_WEEKS = 28


@dataclass(frozen=True)
class Allowance:
    """For one column. Both are as findings/tested.sql makes them."""

    column: str
    tested: Table
    # Of every frequent pair. It is costly, and so is worked out only if it is read.
    of_pairs: Sql


def _cells(answer: Answer) -> list[tuple[str, Table]]:
    layout, workspace = answer.coded.layout, answer.workspace.knowing(places=answer.coded.facts.places)
    columns = [(name, f"allowed_{place}", 0) for place, name in enumerate(layout.allowed, 1)]
    if calendar := layout.calendar:
        columns.insert(
            0, (calendar.column, "day_number", 7 if calendar.length >= _FEWEST_DAYS_FOR_WEEKS else 1)
        )
    return [
        (name, workspace.table("findings/cells.of_baskets", column=Sql(column), days=days))
        for name, column, days in columns
    ]


def allow_for_columns(answer: Answer, itemsets: Sql, pairs: Sql) -> list[Allowance]:
    """`itemsets` are tested now, and `pairs` are all the frequent ones."""
    workspace = answer.workspace.knowing(has_classes=bool(answer.options.target))
    columns, parts = _cells(answer), workspace.subquery("findings/cells.parts", itemsets=itemsets)
    counts: dict[Table, Table] = {}
    for batch, occurrences in occurrences_in_batches(answer.coded, parts):
        known = {"occurrences": occurrences, "wanted": batch["wanted"]}
        for _, cells in columns:
            counts[cells] = workspace.extend(counts.get(cells), "findings/cells.counts", cells=cells, **known)

    def tested(chosen: Sql, cells: Table, own: Sql) -> dict[str, Sql]:
        known = {"itemsets": chosen, "counts": counts[cells], "bands": None, "own": own}
        return {"explanations": workspace.subquery("findings/explanations.by_splits", **known)}

    allowances = []
    for name, cells in columns:
        own = workspace.subquery("findings/cells.own", counts=counts[cells])
        of_pairs = workspace.subquery(
            "findings/cells.own_of_pairs", baskets=answer.coded.baskets, cells=cells
        )
        now = workspace.table("findings/tested", **tested(itemsets, cells, own))
        allowances.append(
            Allowance(name, now, workspace.subquery("findings/tested", **tested(pairs, cells, of_pairs)))
        )
    return allowances


def seasons(answer: Answer, findings: Table) -> Table | None:
    calendar, weekly = answer.coded.layout.calendar, None
    if not (calendar and findings.rows and answer.options.has_seasons):
        return None
    workspace = answer.workspace.knowing(places=answer.coded.facts.places, findings=findings)
    for batch, occurrences in occurrences_in_batches(
        answer.coded, workspace.subquery("findings/seasons.itemsets")
    ):
        weekly = workspace.extend(
            weekly, "findings/seasons.weekly", occurrences=occurrences, wanted=batch["wanted"]
        )
    return workspace.table("findings/seasons.peaks", weekly=weekly, calendar=calendar)
