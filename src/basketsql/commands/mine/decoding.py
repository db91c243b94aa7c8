"""Decodes a run's answer into the tables that users see, each when it is first wanted."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from basketsql.commands.mine import tables
from basketsql.core import Answer, Evidence, Findings, weigh
from basketsql.declarations import ResultTable
from basketsql.results import Listing, OnDemand
from basketsql.workspace import Sql, Table, sql_in

Reads = dict[str, object]


class Decoder:
    def __init__(self, answer: Answer, findings: Findings) -> None:
        self._answer, self._findings, self._options = answer, findings, answer.options
        workspace, coded, options = answer.workspace, answer.coded, answer.options
        self._lookups = (
            workspace.table("results/lookups") if workspace.dialect.indexes_lists_cheaply else None
        )
        self._workspace = workspace.knowing(lookups=self._lookups, facts=coded.facts)
        self._evidence = answer.evidence
        self._stored: dict[ResultTable, Listing] = {}
        self._kept = answer.found
        if options.keep != "all":
            self._kept = workspace.table("rules/kept", found=answer.found, keep=options.keep)
        are_the_heads = not (options.heads_differ or options.sifts_itemsets)
        # Each table that the run has, and what its step reads.
        self._reads: dict[ResultTable, Callable[[], Reads]] = {
            tables.ITEMS: lambda: {"found": None if are_the_heads else answer.found},
            tables.ITEMSETS: self._itemsets,
            tables.RULES: self._rules,
            tables.FINDINGS: self._with_rules,
            tables.THEMES: self._found,
            tables.RULE_ITEMS: lambda: {"rules": self.stored(tables.RULES).table},
            tables.PAIRS: self._pairs,
            tables.FINDING_ITEMS: lambda: {"findings": self.stored(tables.FINDINGS).table},
        }
        if options.time:
            self._reads[tables.DAYS] = lambda: {"days": coded.layout.calendar and coded.layout.calendar.days}
        if coded.ancestry:
            self._reads[tables.PARENTS] = lambda: {
                "ancestry": coded.ancestry,
                "counts": coded.overview.counts,
            }

    @property
    def kinds(self) -> list[ResultTable]:
        return list(self._reads)

    def count_itemsets(self) -> int:
        if self._options.sifts_itemsets:
            return int(self._workspace.row("lib/relations.row_count", table=self._kept)["total"])
        return sum(level["frequent"] for level in self._answer.frequent.levels)

    def stored(self, kind: ResultTable) -> Listing:
        workspace, listing = self._workspace, self._stored.get(kind)
        if not (listing and workspace.has(listing.table)):
            names = kind.segment_names(self._answer.coded.layout.segment_names, self._options.as_json())
            table = workspace.table(f"results/{kind.name}", segment_names=names, **self._reads[kind]())
            listing = self._stored[kind] = Listing.of(workspace, kind, table, names)
        return listing

    def on_demand(self) -> dict[ResultTable, OnDemand]:
        answer, coded = self._answer, self._answer.coded
        inputs: list[object] = [coded.items, coded.names, coded.overview, coded.ancestry, self._lookups]
        inputs += [answer.found, self._findings.ranked, self._findings.of_pairs]
        # The tables of items are large, and quickly made again.
        inputs += [each.table for kind, each in self._stored.items() if kind not in tables.FOR_BI_TOOLS]
        if not {tables.ITEMSETS, tables.RULES} <= self._stored.keys():
            inputs += [answer.rules, answer.lattice, self._kept, self._findings.expected, self._evidence]
            inputs += [answer.frequent.plain, answer.frequent.with_extras]
            if (self._options.customer or self._options.value) and not self._evidence:
                inputs += [coded.baskets, coded.facts, coded.bitmaps]
        return {kind: OnDemand(partial(self.stored, kind), sql_in(inputs)) for kind in self._reads}

    def _all_evidence(self) -> Evidence | None:
        answer = self._answer
        if not (self._evidence and self._workspace.has(self._evidence.totals)):
            self._evidence = weigh(answer.coded, answer.found, self._findings.and_rules(answer))
        return self._evidence

    def _valued(self, rules: Table, evidence: Evidence | None) -> Reads:
        values = evidence and evidence.item_values
        values = values and self._workspace.table("evidence/rule_values", item_values=values, rules=rules)
        return {"rules": rules, "rule_values": values, "evidence": evidence}

    def _itemsets(self) -> Reads:
        frequent = self._answer.frequent
        if self._lookups and not self._options.sifts_itemsets:
            return {"plain": frequent.plain, "with_extras": frequent.with_extras}
        evidence = self._all_evidence() if self._options.customer else None
        return {"plain": self._kept, "with_extras": None, "evidence": evidence}

    def _rules(self) -> Reads:
        expected = self._findings.expected if self._options.wants_expected else None
        valued = self._valued(self._answer.rules, self._all_evidence())
        return {"expected": expected, "for_findings": False, **valued}

    def _found(self) -> Reads:
        """With none, empty tables replace an earlier run's findings."""
        none = self._workspace.subquery("findings/none")
        return {"findings": self._findings.ranked or none, "themes": self._findings.themes or none}

    def _with_rules(self) -> Reads:
        findings, ranked = self._findings, self._findings.ranked
        rules = self._rules_of(ranked) if ranked else self.stored(tables.RULES).table
        known = {"elsewhere": findings.elsewhere, "seasons": findings.seasons, "has_any": bool(ranked)}
        return {"rules": rules, **known, **self._found()}

    def _rules_of(self, findings: Table) -> Sql:
        """They need only their own evidence, which is a small part of all the rules'."""
        own = self._workspace.subquery("findings/candidates.of_findings", findings=findings)
        valued = self._valued(findings, self._evidence or weigh(self._answer.coded, own))
        known = {"expected": None, "options": replace(self._options, measures=()), "for_findings": True}
        return self._workspace.subquery("results/rules", **known, **valued)

    def _pairs(self) -> Reads:
        expected = self._findings.of_pairs if self._options.findings else None
        return {"found": self._answer.found, "expected": expected, "findings": self._findings.ranked}
