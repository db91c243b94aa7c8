"""Counts the rules of either period in both, and tests what changed."""

from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

from basketsql.commands.compare.tables import CHANGES, ITEM_CHANGES
from basketsql.core import Answer, Coded, Findings, bitmaps_for, count_itemsets, evidence, with_codes
from basketsql.declarations import ResultTable
from basketsql.results import Listing
from basketsql.workspace import Sql, Table, Workspace


def _alike(workspace: Workspace, both: Coded) -> Sql:
    weights = workspace.table("compare/customers.weights", baskets=both.baskets)
    workspace = workspace.knowing(
        weights=weights, wholes=workspace.table("compare/customers.wholes", weights=weights)
    )
    batched = workspace.table("compare/customers.batched", size=evidence.batch_size(workspace))
    sums = None
    for number in workspace.rows("compare/customers.batches", batched=batched):
        itemsets = workspace.subquery("compare/customers.batch", batched=batched, **number)
        for batch, occurrences in evidence.occurrences_in_batches(both, itemsets, size=2**62):
            sums = workspace.extend(
                sums, "compare/customers.sums", occurrences=occurrences, wanted=batch["wanted"]
            )
    return workspace.subquery("compare/customers.alike", sums=sums)


def _bar(significance: Fraction | None, tests: int) -> str | None:
    """Each statistic can be too high or too low."""
    return repr(-NormalDist().inv_cdf(float(significance) / 2 / max(1, tests))) if significance else None


def recounted(
    answer: Answer, segments: Table, findings: Findings, significance: Fraction | None
) -> dict[ResultTable, Listing]:
    """The result tables. With no significance, nothing is called a change."""
    coded, has_customers = answer.coded, bool(answer.options.customer)
    workspace = answer.workspace.knowing(segments=segments, rules=findings.and_rules(answer))
    found = workspace.table("compare/recount.found", findings=findings.ranked)
    workspace = workspace.knowing(itemsets=workspace.table("compare/recount.itemsets", found=found))
    rules = workspace.table("compare/recount.rules", found=found)
    codes = workspace.table("compare/recount.codes", counts=coded.overview.counts)
    both = with_codes(coded.bare, coded.layout, coded.overview, codes, has_ids=has_customers)
    wanted = workspace.table("compare/recount.wanted", items=both.items)
    with bitmaps_for(both, wanted, has_ids=has_customers) as bitmaps:
        both = replace(both, bitmaps=bitmaps)
        workspace = workspace.knowing(rules=rules, wanted=wanted, counts=count_itemsets(both, wanted))
        workspace = workspace.knowing(counted=workspace.table("compare/recount.counted"))
        workspace = workspace.knowing(
            alike=_alike(workspace, both) if has_customers and wanted.rows else None
        )
    items = workspace.row("compare/recount.single_items")["total"]
    listings = {}
    for kind, tests in ((CHANGES, 2 * rules.rows), (ITEM_CHANGES, items)):
        names = kind.segment_names(coded.layout.segment_names[:-1], {})
        table = workspace.table(f"compare/{kind.name}", segment_names=names, bar=_bar(significance, tests))
        listings[kind] = Listing.of(workspace, kind, table, names)
    return listings
