"""Decodes a run's answer into the tables that users see."""

from basketsql.listing import Listing, best_first
from basketsql.mining.answer import Answer
from basketsql.mining.coding import Coded
from basketsql.mining.evidence import Ledger
from basketsql.options.mining import MineOptions
from basketsql.workspace import Table, Workspace

SUFFIXES = ("items", "itemsets", "rules", "rule_items", "pairs")


class Decoder:
    def __init__(self, workspace: Workspace, coded: Coded, answer: Answer, options: MineOptions) -> None:
        self._workspace = workspace
        self._answer = answer
        self._options = options
        self._segment_names = coded.layout.segment_names
        self._known = {
            "layout": coded.layout,
            "segments": coded.census.segments,
            "items": coded.items,
            "names": coded.names,
            "lookups": workspace.table("results/lookups", items=coded.items, names=coded.names),
            "evidence": answer.evidence,
            "options": options,
        }

    def _table(self, step: str, **parameters: object) -> Table:
        return self._workspace.table(f"results/{step}", **self._known, **parameters)

    def _listing(self, table: Table, best: tuple[str, ...], ties: tuple[str, ...]) -> Listing:
        return best_first(self._workspace, table, best, ties, self._segment_names)

    def items(self) -> Listing:
        all_heads_stand_alone = not (self._options.heads_differ or self._options.sifts_itemsets)
        found = None if all_heads_stand_alone else self._answer.found
        return self._listing(self._table("items", found=found), ("count",), ("item",))

    def itemsets(self) -> Listing:
        answer, keep = self._answer, self._options.keep
        plain, with_extras = answer.frequent.plain, answer.frequent.with_extras
        if self._options.sifts_itemsets:
            plain, with_extras = answer.found, None
        if keep != "all":
            plain = self._workspace.table("rules/kept", found=plain, keep=keep, salt=answer.lattice.salt)
        table = self._table("itemsets", plain=plain, with_extras=with_extras)
        return self._listing(table, ("count",), ("length", "items"))

    def rules(self, ledger: Ledger) -> Listing:
        answer, sizes = self._answer, ledger.size_counts
        expected = (
            self._workspace.table("evidence/expected", found=answer.found, sizes=sizes) if sizes else None
        )
        table = self._table(
            "rules", lattice=answer.lattice.table, rules=answer.rules, ledger=ledger, expected=expected
        )
        return self._listing(table, ("lift_low", "count"), ("rule", "rule_id"))

    def for_bi_tools(self, rules: Listing) -> dict[str, Listing]:
        rule_items = self._table("rule_items", rules=rules.table)
        return {
            "rule_items": self._listing(rule_items, (), ("rule_id", "side", "item")),
            "pairs": self._listing(self._table("pairs", found=self._answer.found), (), ("item", "other")),
        }
