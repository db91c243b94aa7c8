"""Tests itemsets against their best explanations."""

from dataclasses import dataclass

from basketsql.core.answer import Answer
from basketsql.core.evidence import occurrences_in_batches
from basketsql.core.findings.expecting import Explainer
from basketsql.workspace import Sql, Table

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
    def __init__(self, answer: Answer) -> None:
        self._answer, self._has_classes = answer, bool(answer.options.target)
        self._longest = _LONGEST_WITH_CLASS if self._has_classes else _LONGEST
        known = {
            "min_count": answer.min_count or 0,
            "longest": self._longest,
            "has_classes": self._has_classes,
        }
        corrections = answer.workspace.subquery("findings/significance.corrections", **known)
        self._workspace = answer.workspace.knowing(corrections=corrections)

    def run(self, chosen: Sql) -> Tested:
        """Tests the `id` of each row of `chosen`, and without classes every pair too."""
        tested = self._class_rules(chosen) if self._has_classes else self._itemsets(chosen)
        customers, repeats = self._answer.coded.facts.basket_customers, None
        if not (customers and tested.passing.rows):
            return tested
        for batch, occurrences in occurrences_in_batches(self._answer.coded, tested.passing):
            known = {"occurrences": occurrences, "basket_customers": customers, "wanted": batch["wanted"]}
            repeats = self._workspace.extend(repeats, "findings/significance.repeats", **known)
        return Tested(tested.every, self._passing(tested.every, repeats))

    def _of_lengths(self, shortest: int, longest: int, chosen: Sql | None) -> Sql:
        known = {"chosen": chosen, "shortest": shortest, "longest": longest}
        return self._workspace.subquery("findings/candidates.of_lengths", **known)

    def _passing(self, tested: Sql, repeats: Table | None = None) -> Table:
        return self._workspace.table("findings/significance.passing", tested=tested, repeats=repeats)

    def _class_rules(self, chosen: Sql) -> Tested:
        itemsets = self._of_lengths(2, self._longest, chosen)
        explanations = self._workspace.subquery("findings/explanations.by_simpler_rules", itemsets=itemsets)
        tested = self._workspace.table("findings/tested", explanations=explanations)
        return Tested(tested, self._passing(tested))

    def _itemsets(self, chosen: Sql) -> Tested:
        workspace, options, explainer = self._workspace, self._answer.options, Explainer(self._answer)
        pairs = explainer.test(self._of_lengths(2, 2, None), are_pairs=True)
        links = self._passing(pairs)
        # Without the measure, a longer itemset is worth counting only if two links can hold it together.
        if links.rows < 2 and not options.wants_expected:
            return Tested(pairs, links)
        longer = self._of_lengths(3, self._longest, chosen)
        linked = workspace.table("findings/candidates.linked", itemsets=longer, links=links)
        wanted = (
            workspace.table("lib/relations.select", relation=longer) if options.wants_expected else linked
        )
        if not wanted.rows:
            return Tested(pairs, links)
        tested = explainer.test(wanted, are_pairs=False)
        kept = workspace.subquery("findings/candidates.among", tested=tested, itemsets=linked)
        every, eligible = (
            workspace.subquery("lib/relations.together", tables=[pairs, each]) for each in (tested, kept)
        )
        return Tested(every, self._passing(eligible))
