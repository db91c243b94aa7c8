"""From frequent itemsets to the itemsets and rules that the options ask for."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from basketsql.core.coding import Coded
from basketsql.core.evidence import Evidence, weigh
from basketsql.core.lattice import Lattice, build_lattice
from basketsql.core.levels import Frequent
from basketsql.core.rules import find_rules
from basketsql.declarations import MiningOptions
from basketsql.workspace import Sql, Table, Workspace


@dataclass(frozen=True)
class Answer:
    coded: Coded
    options: MiningOptions
    frequent: Frequent
    lattice: Lattice
    # The itemsets that every option allows, before `keep`.
    found: Sql
    rules: Table
    evidence: Evidence | None = None
    # The thresholds, where the run had to find them.
    min_count: int | None = None
    min_support: Fraction | None = None

    @property
    def workspace(self) -> Workspace:
        """Its steps need not be handed the lattice or the options either."""
        known = {
            "options": self.options,
            "significance": self.options.significance,
            "evidence": self.evidence,
        }
        return self.coded.workspace.knowing(lattice=self.lattice.table, salt=self.lattice.salt, **known)

    @property
    def thresholds(self) -> dict[str, Any]:
        """For the summary. A given share is shown as the lowest count that it makes in any segment."""
        share = math.ceil(self.options.support * self.coded.overview.smallest_segment)
        chosen = {"min_support": float(self.min_support)} if self.min_support else {}
        return {"min_count": self.min_count or max(self.options.count_floor, share), **chosen}


def answer_from(coded: Coded, frequent: Frequent, options: MiningOptions) -> Answer:
    coded = replace(coded, bitmaps=frequent.bitmaps)
    workspace, is_needed = coded.workspace, options.rules or options.sifts_itemsets
    lattice = build_lattice(coded, frequent.itemsets, options, is_needed=is_needed)
    found = (
        workspace.subquery("rules/probes.answer", lattice=lattice.table) if is_needed else frequent.itemsets
    )
    evidence = weigh(coded, found) if options.min_customers else None
    if options.min_customers:
        found = workspace.table(
            "evidence/supported", found=found, evidence=evidence, min_customers=options.min_customers
        )
    rules = find_rules(
        coded, lattice, found if options.min_customers else lattice.table, frequent.budget, options
    )
    return Answer(coded, options, frequent, lattice, found, rules, evidence)
