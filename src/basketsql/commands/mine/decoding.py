"""Decodes a run's answer into the tables that users see."""

from dataclasses import replace
from functools import partial
from typing import Any

from basketsql.commands.mine import tables
from basketsql.core import Answer, Findings
from basketsql.declarations import ResultTable
from basketsql.results import Listing, OnDemand
from basketsql.workspace import Sql, Table

Steps = dict[ResultTable, dict[str, object]]


class Decoder:
    def __init__(self, answer: Answer, findings: Findings) -> None:
        self._answer, self._findings, self._options = answer, findings, answer.options
        workspace = answer.workspace
        self._lookups = (
            workspace.table("results/lookups") if workspace.dialect.indexes_lists_cheaply else None
        )
        self._workspace = workspace.knowing(lookups=self._lookups, facts=answer.coded.facts)

    def _listing(self, kind: ResultTable, *, is_stored: bool = True, **reads: object) -> Listing:
        names = kind.segment_names(self._answer.coded.layout.segment_names, self._options.as_json())
        make = self._workspace.table if is_stored else self._workspace.subquery
        return Listing.of(
            self._workspace, kind, make(f"results/{kind.name}", segment_names=names, **reads), names
        )

    def stored(self, steps: Steps) -> dict[ResultTable, Listing]:
        return {kind: self._listing(kind, is_stored=True, **reads) for kind, reads in steps.items()}

    def items(self) -> Listing:
        are_the_heads = not (self._options.heads_differ or self._options.sifts_itemsets)
        return self._listing(tables.ITEMS, found=None if are_the_heads else self._answer.found)

    def days(self) -> dict[ResultTable, Listing]:
        calendar = self._answer.coded.layout.calendar
        return (
            {tables.DAYS: self._listing(tables.DAYS, days=calendar and calendar.days)}
            if self._options.time
            else {}
        )

    def itemsets(self) -> Listing:
        answer, keep = self._answer, self._options.keep
        plain, with_extras = answer.frequent.plain, answer.frequent.with_extras
        if self._options.sifts_itemsets or not self._lookups:
            plain, with_extras = answer.found, None
        if keep != "all":
            plain = self._workspace.table("rules/kept", found=plain, keep=keep)
        return self._listing(tables.ITEMSETS, plain=plain, with_extras=with_extras)

    def _valued(self, rules: Table) -> dict[str, Any]:
        values = self._answer.evidence and self._answer.evidence.item_values
        values = values and self._workspace.table("evidence/rule_values", item_values=values, rules=rules)
        return {"rules": rules, "rule_values": values}

    def rules(self) -> dict[ResultTable, Listing]:
        """The rules, and the findings among them."""
        answer, findings = self._answer, self._findings
        expected = findings.expected if self._options.wants_expected else None
        rules = self._listing(
            tables.RULES, expected=expected, for_findings=False, **self._valued(answer.rules)
        )
        if not findings.ranked:
            return {tables.RULES: rules}
        known = {
            "expected": None,
            "options": replace(self._options, measures=()),
            **self._valued(findings.ranked),
        }
        as_rules = self._workspace.subquery("results/rules", for_findings=True, **known)
        return {tables.RULES: rules, **self.stored(self._finding_steps(as_rules))}

    def _finding_steps(self, rules: Sql) -> Steps:
        findings, none = self._findings, self._workspace.subquery("findings/none")
        found: dict[str, object] = {"findings": findings.ranked or none, "themes": findings.themes or none}
        own = {
            "rules": rules,
            "elsewhere": findings.elsewhere,
            "seasons": findings.seasons,
            "has_any": bool(findings.ranked),
        }
        return {tables.FINDINGS: found | own, tables.THEMES: found}

    def derived(self, listings: dict[ResultTable, Listing]) -> Steps:
        """The tables that follow from the answer, each with what its step reads."""
        rules = listings[tables.RULES]
        coded, expected = self._answer.coded, self._findings.of_pairs if self._options.findings else None
        steps: Steps = {
            tables.RULE_ITEMS: {"rules": rules.table},
            tables.PAIRS: {
                "found": self._answer.found,
                "expected": expected,
                "findings": self._findings.ranked,
            },
        }
        if not self._findings.ranked:
            # Empty ones, so that an earlier run's findings are not left beside these rules.
            steps |= self._finding_steps(rules.table)
        findings = listings.get(tables.FINDINGS) or self._listing(
            tables.FINDINGS, is_stored=False, **steps[tables.FINDINGS]
        )
        steps[tables.FINDING_ITEMS] = {"findings": findings.table}
        if coded.ancestry:
            steps[tables.PARENTS] = {"ancestry": coded.ancestry, "counts": coded.overview.counts}
        return steps

    def on_demand(self, steps: Steps) -> dict[ResultTable, OnDemand]:
        """The same tables, worked out only when they are read."""
        coded = self._answer.coded
        read: list[Sql] = [coded.items, coded.names, coded.overview.segments]
        read += [each for reads in steps.values() for each in reads.values() if isinstance(each, Sql)]
        return {
            kind: OnDemand(partial(self._listing, kind, is_stored=False, **reads), " ".join(read))
            for kind, reads in steps.items()
        }
