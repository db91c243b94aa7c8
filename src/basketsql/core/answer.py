"""From frequent itemsets to the itemsets and rules that the options ask for."""

import math
from dataclasses import dataclass, replace

from basketsql.core.coding import Coded
from basketsql.core.evidence import BasketFacts, Evidence, weigh
from basketsql.core.lattice import Lattice, build_lattice
from basketsql.core.levels import Frequent
from basketsql.core.rules import find_rules
from basketsql.declarations import MiningOptions
from basketsql.workspace import Sql, Table, Workspace


@dataclass(frozen=True)
class Answer:
    frequent: Frequent
    lattice: Lattice
    # The itemsets that every option allows, before `keep`.
    found: Sql
    rules: Table
    evidence: Evidence | None = None
    # The least count, where the run had to find it.
    min_count: int | None = None

    def least_count(self, coded: Coded, options: MiningOptions) -> int:
        """The lowest threshold of any segment."""
        return self.min_count or max(
            options.count_floor, math.ceil(options.support * coded.overview.smallest_segment)
        )

    def with_evidence(self, workspace: Workspace, coded: Coded, facts: BasketFacts) -> "Answer":
        if self.evidence:
            return self
        return replace(self, evidence=weigh(workspace, coded, facts, self.found, self.rules))


def answer_from(
    workspace: Workspace, coded: Coded, facts: BasketFacts, frequent: Frequent, options: MiningOptions
) -> Answer:
    is_needed = options.rules or options.sifts_itemsets
    lattice = build_lattice(workspace, coded, frequent.itemsets, options, is_needed=is_needed)
    found = (
        workspace.subquery("rules/probes.answer", lattice=lattice.table) if is_needed else frequent.itemsets
    )
    evidence = None
    if options.min_customers:
        evidence = weigh(workspace, coded, facts, found)
        found = workspace.table(
            "evidence/supported", found=found, evidence=evidence, min_customers=options.min_customers
        )
    ruled = found if options.min_customers else lattice.table
    return Answer(
        frequent,
        lattice,
        found,
        find_rules(workspace, coded, lattice, ruled, frequent.budget, options),
        evidence,
    )
