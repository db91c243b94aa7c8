"""The miner's steps within one statement.

One statement cannot look at the data, so it takes the strategy that suits most.
"""

from dataclasses import dataclass
from typing import Any

from basketsql.core.coding import BasketFacts
from basketsql.declarations import MiningOptions, ResultTable
from basketsql.results import order_keys, usual_order
from basketsql.sources import Layout
from basketsql.workspace import WHOLE, Chain, Column, Sql

# A column whose type is known only when the statement runs.
UNKNOWN = Column("", Sql(""), "other")


def plain_rows(chain: Chain, rows: Sql, columns: dict[Sql, Column], hint: str = "rows") -> Sql:
    by_bytes = chain.dialect.has_session_collation
    return chain.table("standalone/plain_rows", hint, rows=rows, columns=columns, by_bytes=by_bytes)


def segments_of(chain: Chain, layout: Layout) -> Sql:
    segments = chain.table("coding/segments", layout=layout)
    if chain.dialect.has_session_collation:
        return chain.table("standalone/checked_keys", layout=layout, segments=segments)
    return segments


@dataclass(frozen=True)
class CodedSteps:
    chain: Chain
    layout: Layout
    options: MiningOptions
    segments: Sql
    counts: Sql
    codes: Sql

    def entries(self) -> Sql:
        return self.chain.subquery("coding/coded_entries", layout=self.layout, codes=self.codes)

    def baskets(self) -> Sql:
        known = {"layout": self.layout, "entries": self.entries()}
        if self.chain.dialect.has_unsteady_lambdas:
            return self.chain.table("standalone/pieces.listed", "baskets", **known)
        return self.chain.table(
            "coding/listed", "baskets", part=WHOLE, bounds=None, keep_keys=False, has_sizes=False, **known
        )

    def positions(self, baskets: Sql) -> Sql:
        known = {"baskets": baskets, "has_ids": False}
        suffixes = self.chain.subquery("bitmaps/suffixes", shortest_tail=1, heads=None, part=WHOLE, **known)
        return self.chain.table(
            "bitmaps/numbering.sorted_head_positions", "positions", suffixes=suffixes, **known
        )

    def lattice(self, found: Sql) -> Sql:
        unchecked = self.chain.table(
            "rules/lattice", "fingerprints", found=found, missing=None, seek=False, salt=0
        )
        return self.chain.table("standalone/pieces.checked_lattice", "lattice", lattice=unchecked)

    def rules(self, lattice: Sql, confident: Sql) -> dict[str, Any]:
        """What results/rules.sql reads."""
        filters = {"min_lift": self.options.min_lift, "left_is_limited": False}
        rules = self.chain.table(
            "apriori/7_rules", confident=confident, lattice=lattice, segments=self.segments, **filters
        )
        return {
            "lattice": lattice,
            "rules": rules,
            "facts": BasketFacts(),
            "expected": None,
            "keeps_ids": False,
        }

    def statement(self, kind: ResultTable, answer: dict[str, Any], *, is_recursive: bool = False) -> Sql:
        chain, dialect = self.chain, self.chain.dialect
        names = chain.table(
            "coding/names", codes=self.codes, counts=self.counts, has_labels=bool(self.options.label)
        )
        known = {"items": self.codes, "names": names}
        lookups = chain.table("results/lookups", **known) if dialect.indexes_lists_cheaply else None
        table = chain.table(
            f"results/{kind.name}",
            "result",
            layout=self.layout,
            options=self.options,
            segments=self.segments,
            lookups=lookups,
            evidence=None,
            with_extras=None,
            **known,
            **answer,
        )
        order = order_keys(dialect, usual_order(kind))
        if dialect.has_session_collation:
            # Ties fall the same way under any collation.
            order = [(Sql('"rule" COLLATE "C"') if key == '"rule"' else key, down) for key, down in order]
        return chain.statement(
            chain.render("screens/listed", table=table, order=order), is_recursive=is_recursive
        )
