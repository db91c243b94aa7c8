"""Decodes a run's answer into the tables that users see."""

from basketsql.engines.base import Server
from basketsql.mining.answer import Answer
from basketsql.mining.coding import Coded
from basketsql.mining.evidence import Ledger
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
        is_server = isinstance(workspace.engine, Server)
        self._known = {
            "layout": coded.layout,
            "segments": coded.census.segments,
            "items": coded.items,
            "names": coded.names,
            "lookups": None
            if is_server
            else workspace.table("results/lookups", items=coded.items, names=coded.names),
            "evidence": answer.evidence,
            "options": options,
        }

    def _listing(self, suffix: str, **parameters: object) -> Listing:
        table = self._workspace.table(f"results/{suffix}", **self._known, **parameters)
        return Listing.of(self._workspace, suffix, table, self._segment_names)

    def items(self) -> Listing:
        are_the_heads = not (self._options.heads_differ or self._options.sifts_itemsets)
        return self._listing("items", found=None if are_the_heads else self._answer.found)

    def itemsets(self) -> Listing:
        answer, keep = self._answer, self._options.keep
        plain, with_extras = answer.frequent.plain, answer.frequent.with_extras
        if self._options.sifts_itemsets or not self._known["lookups"]:
            plain, with_extras = answer.found, None
        if keep != "all":
            plain = self._workspace.table("rules/kept", found=plain, keep=keep, salt=answer.lattice.salt)
        return self._listing("itemsets", plain=plain, with_extras=with_extras)

    def rules(self, ledger: Ledger) -> Listing:
        workspace, answer, sizes = self._workspace, self._answer, ledger.size_counts
        known = {"lattice": answer.lattice.table, "rules": answer.rules}
        item_values = answer.evidence and answer.evidence.item_values
        return self._listing(
            "rules",
            ledger=ledger,
            expected=sizes and workspace.table("evidence/expected", found=answer.found, sizes=sizes),
            rule_values=item_values
            and workspace.table("evidence/rule_values", item_values=item_values, **known),
            **known,
        )

    def for_bi_tools(self, rules: Listing) -> list[Listing]:
        listings = [
            self._listing("rule_items", rules=rules.table),
            self._listing("pairs", found=self._answer.found),
        ]
        if kinship := self._coded.kinship:
            parents = self._workspace.table(
                "results/parents", kinship=kinship, counts=self._coded.census.counts
            )
            listings.append(Listing.of(self._workspace, "parents", parents))
        return listings
