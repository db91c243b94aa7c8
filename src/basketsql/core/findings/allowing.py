"""What the week, and each column of `allow_for`, would explain."""

from dataclasses import dataclass

from basketsql.core.answer import Answer
from basketsql.core.evidence import occurrences_in_batches
from basketsql.workspace import Sql, Table, Workspace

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


def allow_for_columns(answer: Answer, itemsets: Sql, pairs: Sql) -> tuple[list[Allowance], Table | None]:
    """`itemsets` are tested now, and `pairs` are all the frequent ones. It also counts them by week."""
    coded, options, columns = answer.coded, answer.options, _cells(answer)
    workspace = answer.workspace.knowing(has_classes=bool(options.target), places=coded.facts.places)
    counts: dict[Table, Table] = {}
    weekly = None
    for batch, occurrences in occurrences_in_batches(
        coded, workspace.subquery("findings/cells.parts", itemsets=itemsets)
    ):
        known = {"occurrences": occurrences, "wanted": batch["wanted"]}
        for _, cells in columns:
            counts[cells] = workspace.extend(counts.get(cells), "findings/cells.counts", cells=cells, **known)
        if coded.layout.calendar and options.has_seasons:
            weekly = workspace.extend(weekly, "findings/seasons.weekly", **known)

    allowances = []
    for name, cells in columns:
        blocks = workspace.table("findings/cells.blocks", cells=cells)
        within = workspace.knowing(
            cells=cells, counts=counts[cells], blocks=blocks, bands=blocks, baskets=coded.baskets
        )
        now = _explanations(within, itemsets, within.subquery("findings/cells.own"))
        later = _explanations(within, pairs, within.subquery("findings/cells.own_of_pairs"))
        tested = workspace.table("findings/tested", explanations=now)
        allowances.append(Allowance(name, tested, workspace.subquery("findings/tested", explanations=later)))
    return allowances, weekly


def _explanations(within: Workspace, itemsets: Sql, own: Sql) -> Sql:
    return within.subquery("findings/explanations.by_splits", itemsets=itemsets, own=own)
