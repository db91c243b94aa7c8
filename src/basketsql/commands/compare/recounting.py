"""Counts the rules of either period in both, and tests what changed."""

from fractions import Fraction
from statistics import NormalDist

from basketsql.core import Answer, Coded, count_itemsets, evidence, with_codes
from basketsql.workspace import Sql, Table, Workspace


class Recount:
    def __init__(
        self,
        workspace: Workspace,
        coded: Coded,
        answer: Answer,
        segments: Table,
        findings: Table | None,
        *,
        has_customers: bool,
    ) -> None:
        self._workspace, self._segments = workspace, segments
        found = workspace.table(
            "compare/recount.found",
            lattice=answer.lattice.table,
            rules=answer.rules,
            segments=segments,
            items=coded.items,
            findings=findings,
        )
        itemsets = workspace.table("compare/recount.itemsets", found=found)
        self._rules = workspace.table(
            "compare/recount.rules", rules=answer.rules, found=found, itemsets=itemsets
        )
        layout, overview, known = coded.layout, coded.overview, {"itemsets": itemsets, "segments": segments}
        codes = workspace.table(
            "compare/recount.codes", layout=layout, names=coded.names, counts=overview.counts, **known
        )
        self._both, self._names = (
            with_codes(workspace, layout, overview, codes, has_ids=has_customers),
            coded.names,
        )
        wanted = workspace.table("compare/recount.wanted", items=self._both.items, **known)
        self._counts = {"wanted": wanted, "counts": count_itemsets(workspace, self._both, wanted)}
        self._counted = workspace.table("compare/recount.counted", **self._counts, **known)
        self._has_customers = has_customers

    def _alike(self) -> Sql:
        workspace, both = self._workspace, self._both
        weights = workspace.table(
            "compare/customers.weights", layout=both.layout, baskets=both.baskets, segments=self._segments
        )
        wholes = workspace.table("compare/customers.wholes", weights=weights)
        size = evidence.batch_size(workspace)
        batched = workspace.table("compare/customers.batched", rules=self._rules, size=size, **self._counts)
        sums = None
        for number in workspace.rows("compare/customers.batches", batched=batched):
            itemsets = workspace.subquery("compare/customers.batch", batched=batched, **number)
            for batch, occurrences in evidence.occurrences_in_batches(workspace, both, itemsets, size=2**62):
                known = {"occurrences": occurrences, "wanted": batch["wanted"], "weights": weights}
                sums = workspace.extend(sums, "compare/customers.sums", wholes=wholes, **known)
        return workspace.subquery("compare/customers.alike", sums=sums, wholes=wholes, counted=self._counted)

    def changes(self, segment_names: list[str], significance: Fraction | None) -> Table:
        """With no significance, nothing is called a change."""
        # Each rule has two statistics, and each can be too high or too low.
        tests = 4 * max(1, self._rules.rows)
        return self._workspace.table(
            "compare/changes",
            rules=self._rules,
            counted=self._counted,
            segments=self._segments,
            segment_names=segment_names,
            names=self._names,
            alike=self._alike() if self._has_customers and self._rules.rows else None,
            bar=significance and repr(-NormalDist().inv_cdf(float(significance) / tests)),
        )
