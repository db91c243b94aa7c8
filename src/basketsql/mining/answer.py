"""From frequent itemsets to the itemsets and rules that the options ask for."""

import math
from dataclasses import dataclass, replace

from basketsql.mining.coding import Coded
from basketsql.mining.evidence import BasketFacts, Evidence, weigh
from basketsql.mining.lattice import Lattice, build_lattice
from basketsql.mining.levels import Frequent
from basketsql.mining.rules import find_rules
from basketsql.options.mining import MineOptions
from basketsql.runs.workspace import Table, Workspace
from basketsql.sqlgen.fragments import Sql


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

    def least_count(self, coded: Coded, options: MineOptions) -> int:
        """The lowest threshold of any segment."""
        return self.min_count or max(
            options.count_floor, math.ceil(options.support * coded.overview.smallest_segment)
        )

    def with_evidence(self, workspace: Workspace, coded: Coded, facts: BasketFacts) -> "Answer":
        if self.evidence:
            return self
        return replace(self, evidence=weigh(workspace, coded, facts, self.found, self.rules))


def answer_from(
    workspace: Workspace, coded: Coded, facts: BasketFacts, frequent: Frequent, options: MineOptions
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
