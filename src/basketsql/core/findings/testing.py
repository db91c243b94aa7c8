"""Tests itemsets against their best explanations."""

from dataclasses import dataclass

from basketsql.core.answer import Answer
from basketsql.core.coding import Coded
from basketsql.core.evidence import occurrences_in_batches
from basketsql.core.findings.expecting import Explainer
from basketsql.declarations import MiningOptions
from basketsql.workspace import Sql, Table, Workspace

# The ways to explain an itemset double with each item.
_LONGEST = 4
_LONGEST_WITH_CLASS = 5


@dataclass(frozen=True)
class Tested:
    # What is expected of each itemset that was tested.
    every: Sql
    # Those that are significant, and have no bystander.
    passing: Table


class Tester:
    def __init__(self, workspace: Workspace, coded: Coded, answer: Answer, options: MiningOptions) -> None:
        self._workspace, self._coded, self._answer, self._options = workspace, coded, answer, options
        self._lattice, self._salt = answer.lattice.table, answer.lattice.salt
        self._longest = _LONGEST_WITH_CLASS if options.target else _LONGEST
        self._corrections = workspace.subquery(
            "findings/significance.corrections",
            items=coded.items,
            min_count=answer.min_count or 0,
            longest=self._longest,
            has_classes=bool(options.target),
        )

    def run(self, chosen: Sql, basket_customers: Table | None) -> Tested:
        """Tests the `itemset` of each row of `chosen`, and without classes every pair too."""
        tested = self._class_rules(chosen) if self._options.target else self._itemsets(chosen)
        if not (basket_customers and tested.passing.rows):
            return tested
        repeats = self._repeats(tested.passing, basket_customers)
        return Tested(tested.every, self._passing(tested.every, repeats))

    def _of_lengths(self, shortest: int, longest: int, rules: Sql | None) -> Sql:
        known = {"lattice": self._lattice, "rules": rules, "shortest": shortest, "longest": longest}
        return self._workspace.subquery("findings/candidates.of_lengths", **known)

    def _passing(self, tested: Sql, repeats: Table | None = None) -> Table:
        return self._workspace.table(
            "findings/significance.passing",
            tested=tested,
            repeats=repeats,
            corrections=self._corrections,
            lattice=self._lattice,
            significance=self._options.significance,
        )

    def _class_rules(self, chosen: Sql) -> Tested:
        explanations = self._workspace.subquery(
            "findings/explanations.by_simpler_rules",
            itemsets=self._of_lengths(2, self._longest, chosen),
            lattice=self._lattice,
            segments=self._coded.overview.segments,
            salt=self._salt,
        )
        tested = self._workspace.table("findings/tested", explanations=explanations)
        return Tested(tested, self._passing(tested))

    def _itemsets(self, chosen: Sql) -> Tested:
        workspace, options = self._workspace, self._options
        explainer = Explainer(workspace, self._coded, self._answer.lattice, has_sizes=options.needs_sizes)
        pairs = explainer.test_pairs(self._of_lengths(2, 2, None))
        links = self._passing(pairs)
        # Without the measure, a longer itemset is worth counting only if two links can hold it together.
        if links.rows < 2 and not options.wants_expected:
            return Tested(pairs, links)
        longer = self._of_lengths(3, self._longest, chosen)
        linked = workspace.table("findings/candidates.linked", itemsets=longer, links=links, salt=self._salt)
        wanted = (
            workspace.table("lib/relations.select", relation=longer) if options.wants_expected else linked
        )
        if not wanted.rows:
            return Tested(pairs, links)
        tested = explainer.test_longer(wanted)
        kept = workspace.subquery("findings/candidates.among", tested=tested, itemsets=linked)
        every, eligible = (
            workspace.subquery("lib/relations.together", tables=[pairs, each]) for each in (tested, kept)
        )
        return Tested(every, self._passing(eligible))

    def _repeats(self, passing: Table, basket_customers: Table) -> Table | None:
        repeats = None
        for batch, occurrences in occurrences_in_batches(self._workspace, self._coded, passing):
            known = {
                "occurrences": occurrences,
                "basket_customers": basket_customers,
                "wanted": batch["wanted"],
            }
            repeats = self._workspace.extend(repeats, "findings/significance.repeats", **known)
        return repeats
