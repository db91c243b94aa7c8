"""Decodes a run's answer into the tables that users see."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from basketsql.commands.mine.tables import (
    FINDINGS,
    ITEMS,
    ITEMSETS,
    PAIRS,
    PARENTS,
    RULE_ITEMS,
    RULES,
    THEMES,
)
from basketsql.core import Answer, BasketFacts, Coded, Findings
from basketsql.declarations import MiningOptions, ResultTable
from basketsql.results import Listing, OnDemand
from basketsql.workspace import Sql, Workspace

Steps = dict[ResultTable, dict[str, object]]


class Decoder:
    def __init__(
        self, workspace: Workspace, coded: Coded, answer: Answer, findings: Findings, options: MiningOptions
    ) -> None:
        self._findings = findings
        self._workspace = workspace
        self._answer = answer
        self._options = options
        self._coded = coded
        self._segment_names = coded.layout.segment_names
        has_lookups = workspace.dialect.indexes_lists_cheaply
        self._names = {"items": coded.items, "names": coded.names}
        self._lookups = workspace.table("results/lookups", **self._names) if has_lookups else None

    def _listing_by(self, make: Callable[..., Sql], kind: ResultTable, **parameters: object) -> Listing:
        names = kind.segment_names(self._segment_names, self._options.as_json())
        table = make(f"results/{kind.name}", layout=self._coded.layout, segment_names=names, **parameters)
        return Listing.of(self._workspace, kind, table, names)

    def _listing(self, kind: ResultTable, **parameters: object) -> Listing:
        return self._listing_by(self._workspace.table, kind, **parameters)

    def _by_segment(self, kind: ResultTable, **parameters: object) -> Listing:
        return self._listing(kind, segments=self._coded.overview.segments, **self._names, **parameters)

    def _with_lists(self, kind: ResultTable, **parameters: object) -> Listing:
        known = {"lookups": self._lookups, "evidence": self._answer.evidence, "options": self._options}
        return self._by_segment(kind, **known, **parameters)

    def items(self) -> Listing:
        are_the_heads = not (self._options.heads_differ or self._options.sifts_itemsets)
        return self._by_segment(ITEMS, found=None if are_the_heads else self._answer.found)

    def itemsets(self) -> Listing:
        answer, keep = self._answer, self._options.keep
        plain, with_extras = answer.frequent.plain, answer.frequent.with_extras
        if self._options.sifts_itemsets or not self._lookups:
            plain, with_extras = answer.found, None
        if keep != "all":
            plain = self._workspace.table("rules/kept", found=plain, keep=keep, salt=answer.lattice.salt)
        return self._with_lists(ITEMSETS, plain=plain, with_extras=with_extras)

    def rules(self, facts: BasketFacts) -> dict[ResultTable, Listing]:
        """The rules, and the findings among them."""
        workspace, answer, options = self._workspace, self._answer, self._options
        lattice, item_values = answer.lattice.table, answer.evidence and answer.evidence.item_values
        rule_values = item_values and workspace.table(
            "evidence/rule_values", item_values=item_values, lattice=lattice, rules=answer.rules
        )
        known = {"facts": facts, "lattice": lattice, "rule_values": rule_values}
        findings = self._findings
        rules = self._with_lists(
            RULES, rules=answer.rules, expected=findings.expected, keeps_ids=False, **known
        )
        if not findings.ranked:
            return {RULES: rules}
        as_rules = workspace.subquery(
            "results/rules",
            rules=findings.ranked,
            expected=None,
            keeps_ids=True,
            layout=self._coded.layout,
            segments=self._coded.overview.segments,
            lookups=self._lookups,
            evidence=answer.evidence,
            options=replace(options, measures=()),
            **self._names,
            **known,
        )
        steps = self._finding_steps(as_rules)
        return {RULES: rules, **{kind: self._listing(kind, **reads) for kind, reads in steps.items()}}

    def _finding_steps(self, rules: Sql) -> Steps:
        none = self._workspace.subquery("findings/none")
        found = {"findings": self._findings.ranked or none, "themes": self._findings.themes or none}
        return {
            FINDINGS: {
                "rules": rules,
                "options": self._options,
                "elsewhere": self._findings.elsewhere,
                "has_any": bool(self._findings.ranked),
                **found,
            },
            THEMES: {"segments": self._coded.overview.segments, **self._names, **found},
        }

    def _derived(self, rules: Listing) -> Steps:
        """The tables that follow from the answer, each with what its step reads."""
        coded = self._coded
        steps: Steps = {
            RULE_ITEMS: {"rules": rules.table, "names": coded.names},
            PAIRS: {"found": self._answer.found, "segments": coded.overview.segments, **self._names},
        }
        if not self._findings.ranked:
            # Empty ones, so that an earlier run's findings are not left beside these rules.
            steps |= self._finding_steps(rules.table)
        if coded.ancestry:
            steps[PARENTS] = {"ancestry": coded.ancestry, "counts": coded.overview.counts}
        return steps

    def for_bi_tools(self, rules: Listing) -> dict[ResultTable, Listing]:
        return {kind: self._listing(kind, **reads) for kind, reads in self._derived(rules).items()}

    def on_demand(self, rules: Listing) -> dict[ResultTable, OnDemand]:
        """The same tables, worked out only when they are read."""
        return {
            kind: OnDemand(
                partial(self._listing_by, self._workspace.subquery, kind, **reads),
                " ".join(each for each in reads.values() if isinstance(each, Sql)),
            )
            for kind, reads in self._derived(rules).items()
        }
