"""Decodes a run's answer into the tables that users see."""

from basketsql.mining.answer import Answer
from basketsql.mining.coding import Coded
from basketsql.mining.evidence import BasketFacts
from basketsql.options.mining import MineOptions
from basketsql.results.listing import Listing
from basketsql.runs.workspace import Workspace

SUFFIXES = ("items", "itemsets", "rules", "rule_items", "pairs")


class Decoder:
    def __init__(self, workspace: Workspace, coded: Coded, answer: Answer, options: MineOptions) -> None:
        self._workspace = workspace
        self._answer = answer
        self._options = options
        self._coded = coded
        self._segment_names = coded.layout.segment_names
        has_lookups = workspace.dialect.indexes_lists_cheaply
        self._names = {"items": coded.items, "names": coded.names}
        self._lookups = workspace.table("results/lookups", **self._names) if has_lookups else None

    def _listing(self, suffix: str, **parameters: object) -> Listing:
        table = self._workspace.table(f"results/{suffix}", layout=self._coded.layout, **parameters)
        return Listing.of(self._workspace, suffix, table, self._segment_names)

    def _by_segment(self, suffix: str, **parameters: object) -> Listing:
        return self._listing(suffix, segments=self._coded.overview.segments, **self._names, **parameters)

    def _with_lists(self, suffix: str, **parameters: object) -> Listing:
        known = {"lookups": self._lookups, "evidence": self._answer.evidence, "options": self._options}
        return self._by_segment(suffix, **known, **parameters)

    def items(self) -> Listing:
        are_the_heads = not (self._options.heads_differ or self._options.sifts_itemsets)
        return self._by_segment("items", found=None if are_the_heads else self._answer.found)

    def itemsets(self) -> Listing:
        answer, keep = self._answer, self._options.keep
        plain, with_extras = answer.frequent.plain, answer.frequent.with_extras
        if self._options.sifts_itemsets or not self._lookups:
            plain, with_extras = answer.found, None
        if keep != "all":
            plain = self._workspace.table("rules/kept", found=plain, keep=keep, salt=answer.lattice.salt)
        return self._with_lists("itemsets", plain=plain, with_extras=with_extras)

    def rules(self, facts: BasketFacts) -> Listing:
        workspace, answer, sizes = self._workspace, self._answer, facts.size_counts
        known = {"lattice": answer.lattice.table, "rules": answer.rules}
        item_values = answer.evidence and answer.evidence.item_values
        return self._with_lists(
            "rules",
            facts=facts,
            expected=sizes and workspace.table("evidence/expected", found=answer.found, sizes=sizes),
            rule_values=item_values
            and workspace.table("evidence/rule_values", item_values=item_values, **known),
            **known,
        )

    def for_bi_tools(self, rules: Listing) -> list[Listing]:
        listings = [
            self._listing("rule_items", rules=rules.table, names=self._coded.names),
            self._by_segment("pairs", found=self._answer.found),
        ]
        if ancestry := self._coded.ancestry:
            parents = self._workspace.table(
                "results/parents", ancestry=ancestry, counts=self._coded.overview.counts
            )
            listings.append(Listing.of(self._workspace, "parents", parents))
        return listings
