"""Decodes a run's answer into the tables that users see."""

from basketsql import columns
from basketsql.errors import InputError
from basketsql.listing import Listing
from basketsql.mining.coding import Coded
from basketsql.mining.lattice import Lattice
from basketsql.sources.layouts import Layout
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import Table, Workspace

SUFFIXES = ("items", "itemsets", "rules", "rule_items", "pairs")


def refuse_clashes(layout: Layout) -> None:
    for name in layout.segment_names:
        if name.lower() in (*columns.ITEMSETS, *columns.RULES, *columns.RULE_ITEMS, *columns.PAIRS):
            raise InputError(f"by: {name!r} is also a result column; rename it, as in '{name} AS by_{name}'")


class Decoder:
    def __init__(self, workspace: Workspace, coded: Coded) -> None:
        self.workspace = workspace
        self.coded = coded
        self._lookups = workspace.table("results/lookups", items=coded.items, names=coded.names)

    def _table(self, step: str, **parameters: object) -> Table:
        coded = self.coded
        known = {
            "layout": coded.layout,
            "segments": coded.census.segments,
            "items": coded.items,
            "names": coded.names,
            "lookups": self._lookups,
        }
        return self.workspace.table(f"results/{step}", **known, **parameters)

    def _listing(self, table: Table, best: tuple[str, ...], ties: tuple[str, ...]) -> Listing:
        ascending = (*self.coded.layout.segment_names, *ties)
        order = [*((name, True) for name in best), *((name, False) for name in ascending)]
        return Listing(self.workspace, table, order, self.coded.layout.segment_names)

    def items(self, found: Sql | None) -> Listing:
        return self._listing(self._table("items", found=found), ("count",), ("item",))

    def itemsets(self, plain: Sql, with_extras: Sql | None) -> Listing:
        return self._listing(
            self._table("itemsets", plain=plain, with_extras=with_extras), ("count",), ("length", "items")
        )

    def rules(self, lattice: Lattice, rules: Table) -> Listing:
        table = self._table("rules", lattice=lattice.table, rules=rules)
        return self._listing(table, ("lift_low", "count"), ("rule", "rule_id"))

    def for_bi_tools(self, found: Sql, rules: Listing) -> dict[str, Listing]:
        return {
            "rule_items": self._listing(
                self._table("rule_items", rules=rules.table), (), ("rule_id", "side", "item")
            ),
            "pairs": self._listing(self._table("pairs", found=found), (), ("item", "other")),
        }
