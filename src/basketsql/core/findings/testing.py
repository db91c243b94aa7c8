"""Tests itemsets against their best explanations."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from basketsql.core.answer import Answer
from basketsql.core.evidence import occurrences_in_batches
from basketsql.core.findings.allowing import Allowance, allow_for_columns
from basketsql.core.findings.expecting import Explainer
from basketsql.workspace import Sql, Table

# The ways to explain an itemset double with each item.
_LONGEST = 4
_LONGEST_WITH_CLASS = 5


@dataclass(frozen=True)
class Tested:
    # What is expected of each itemset that was tested. With columns to allow for, it is final only for those
    # that pass without them, and for their pairs; or with the measure adjusted_lift.
    every: Sql
    # Those that are significant, and have no bystander.
    passing: Table
    # What is expected of every pair.
    pairs: Sql
    # By a column's name: the outcome, had that column not been allowed for.
    without: "Mapping[str, Tested]" = field(default_factory=dict)
    # See findings/seasons.weekly.
    weekly: Table | None = None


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
        repeats = self._repeats(tested.passing)
        if not self._answer.coded.facts.places:
            return replace(tested, passing=self._passing(tested.every, repeats)) if repeats else tested
        allowances, weekly = self._allowances(tested, chosen)
        final = self._allowing(tested, allowances, repeats)
        without = {
            left_out.column: self._allowing(
                tested, [each for each in allowances if each != left_out], repeats
            )
            for left_out in allowances
            if self._answer.options.has_seasons
        }
        return replace(final, without=without, weekly=weekly)

    def _repeats(self, passing: Table) -> Table | None:
        customers, repeats = self._answer.coded.facts.basket_customers, None
        if customers and passing.rows:
            for batch, occurrences in occurrences_in_batches(self._answer.coded, passing):
                known = {"occurrences": occurrences, "basket_customers": customers, "wanted": batch["wanted"]}
                repeats = self._workspace.extend(repeats, "findings/significance.repeats", **known)
        return repeats

    def _allowances(self, tested: Tested, chosen: Sql) -> tuple[list[Allowance], Table | None]:
        """A column can only raise what is expected, so what has failed without it needs no second test."""
        itemsets = tested.every if self._answer.options.wants_expected else tested.passing
        if not self._has_classes:
            itemsets = self._workspace.subquery("findings/candidates.with_pairs", itemsets=itemsets)
        pairs = self._of_lengths(2, 2, chosen if self._has_classes else None)
        return allow_for_columns(self._answer, self._of_lengths(2, self._longest, itemsets), pairs)

    def _allowing(self, tested: Tested, allowances: list[Allowance], repeats: Table | None) -> Tested:
        workspace = self._workspace
        every = workspace.table(
            "findings/cells.best", tables=[tested.every, *(each.tested for each in allowances)]
        )
        kept = workspace.subquery("findings/candidates.among", tested=every, itemsets=tested.passing)
        if not self._has_classes:
            # A link that a column explains holds no longer itemset together.
            links, itemsets = self._passing(kept), self._of_lengths(2, self._longest, tested.passing)
            linked = workspace.subquery("findings/candidates.linked", itemsets=itemsets, links=links)
            kept = workspace.subquery("findings/candidates.among", tested=every, itemsets=linked)
        pairs = workspace.subquery(
            "findings/cells.best", tables=[tested.pairs, *(each.of_pairs for each in allowances)]
        )
        return Tested(every, self._passing(kept, repeats), pairs)

    def _of_lengths(self, shortest: int, longest: int, chosen: Sql | None) -> Sql:
        known = {"chosen": chosen, "shortest": shortest, "longest": longest}
        return self._workspace.subquery("findings/candidates.of_lengths", **known)

    def _passing(self, tested: Sql, repeats: Table | None = None) -> Table:
        return self._workspace.table("findings/significance.passing", tested=tested, repeats=repeats)

    def _class_rules(self, chosen: Sql) -> Tested:
        itemsets = self._of_lengths(2, self._longest, chosen)
        explanations = self._workspace.subquery("findings/explanations.by_simpler_rules", itemsets=itemsets)
        tested = self._workspace.table("findings/tested", explanations=explanations)
        return Tested(tested, self._passing(tested), tested)

    def _itemsets(self, chosen: Sql) -> Tested:
        workspace, options, explainer = self._workspace, self._answer.options, Explainer(self._answer)
        pairs = explainer.test(self._of_lengths(2, 2, None), are_pairs=True)
        links = self._passing(pairs)
        # Without the measure, a longer itemset is worth counting only if two links can hold it together.
        if links.rows < 2 and not options.wants_expected:
            return Tested(pairs, links, pairs)
        longer = self._of_lengths(3, self._longest, chosen)
        linked = workspace.table("findings/candidates.linked", itemsets=longer, links=links)
        wanted = (
            workspace.table("lib/relations.select", relation=longer) if options.wants_expected else linked
        )
        if not wanted.rows:
            return Tested(pairs, links, pairs)
        tested = explainer.test(wanted, are_pairs=False)
        kept = workspace.subquery("findings/candidates.among", tested=tested, itemsets=linked)
        every, eligible = (
            workspace.subquery("lib/relations.together", tables=[pairs, each]) for each in (tested, kept)
        )
        return Tested(every, self._passing(eligible), pairs)
