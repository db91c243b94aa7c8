"""Bitmaps of the baskets that hold an itemset, and counting with them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from basketsql.mining import strategy
from basketsql.mining.coding import Coded
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import WHOLE, Part, Table, Workspace, parts_of


@dataclass(frozen=True)
class Bitmaps:
    workspace: Workspace
    table: Table
    words: int
    is_merged: bool

    def _blocks(self) -> list[dict[str, Part]]:
        return [{"blocks": part} for part in self.workspace.parts(self.table.rows * (48 + 8 * self.words))]

    def of_children(self, needed: Sql) -> "Bitmaps":
        table = self.workspace.gather(
            "levels/bitmaps", self._blocks(), bitmaps=self.table, needed=needed, words=self.words
        )
        self.workspace.drop(self.table)
        return replace(self, table=table)

    def count(self, candidates: Table, part: Part) -> tuple[Sql, Table | None]:
        """The candidates' counts, and the table that they are read from, if there is one."""
        given = {
            "bitmaps": self.table,
            "candidates": candidates,
            "words": self.words,
            "is_merged": self.is_merged,
        }
        blocks = self._blocks()
        if len(blocks) == 1:
            return self.workspace.subquery("levels/count", blocks=WHOLE, part=part, **given), None
        counts = self.workspace.gather("levels/count", blocks, part=part, **given)
        return self.workspace.subquery("levels/added_up", counts=counts), counts


def suffix_parts(workspace: Workspace, coded: Coded) -> list[Part]:
    shape = coded.shape
    parts = workspace.parts(
        shape.entries * strategy.BYTES_OF_SUFFIX + shape.pairs * strategy.BYTES_OF_TAIL_ITEM
    )
    return (
        parts
        if len(parts) == 1
        else max(parts, parts_of(shape.entries, strategy.entries_in_slice(shape)), key=len)
    )


def suffixes(workspace: Workspace, coded: Coded, first: int, last: int) -> Sql:
    return workspace.subquery("levels/suffixes", baskets=coded.baskets, part=WHOLE, first=first, last=last)


def head_positions(workspace: Workspace, coded: Coded, part: Part = WHOLE, pairs: Sql | None = None) -> Table:
    """The numbered baskets of these pairs' heads, or of every head."""
    items = coded.items if coded.shape.heads < coded.items.rows * 0.9 else None
    chosen = workspace.subquery("levels/suffixes", baskets=coded.baskets, part=part, pairs=pairs, items=items)
    return workspace.table("levels/head_positions", suffixes=chosen)


def _packed(
    workspace: Workspace,
    coded: Coded,
    positions: Iterable[tuple[Part, Table]],
    words: int,
    step: str,
    needed: Sql,
) -> Bitmaps:
    table = None
    for part, numbered in positions:
        held = workspace.subquery(step, positions=numbered, needed=needed)
        table = workspace.extend(table, "levels/packed", held=held, words=words, part=part)
        workspace.drop(numbered)
    assert table is not None
    return Bitmaps(workspace, table, words, coded.is_merged)


def projected(workspace: Workspace, coded: Coded, pairs: Sql, positions: Table | None = None) -> Bitmaps:
    """For each pair, a bitmap over only those baskets that hold its head."""
    parts = suffix_parts(workspace, coded)
    bits = workspace.row("levels/typical_length", level=pairs, items=coded.items)["bits"] or 0
    each = (
        [(WHOLE, positions)]
        if positions
        else ((part, head_positions(workspace, coded, part, pairs)) for part in parts)
    )
    return _packed(
        workspace, coded, each, strategy.words_in_row(bits / len(parts)), "levels/pairs_held", pairs
    )


def shared(workspace: Workspace, coded: Coded) -> Bitmaps:
    """For each item, a bitmap over all the baskets of its segment."""
    parts = workspace.parts(coded.shape.entries * strategy.BYTES_OF_ENTRY)
    bits = workspace.row("levels/typical_length", baskets=coded.baskets)["bits"] or 0
    each = (
        (part, workspace.table("levels/segment_positions", baskets=coded.baskets, part=part))
        for part in parts
    )
    return _packed(
        workspace, coded, each, strategy.words_in_row(bits / len(parts)), "levels/items_held", coded.items
    )


def count_itemsets(workspace: Workspace, coded: Coded, itemsets: Table) -> Table:
    """Count any table of itemsets (id, sorted codes), frequent or not. One that never occurs gets no row."""
    counts = workspace.table("levels/single_counts", itemsets=itemsets, items=coded.items)
    if counts.rows == itemsets.rows:
        return counts
    if strategy.shares_bitmaps(coded.shape):
        bitmaps = shared(workspace, coded)
        wanted = workspace.table("levels/as_parts", itemsets=itemsets)
    else:
        pairs = workspace.table("levels/needed_pairs", itemsets=itemsets)
        bitmaps = projected(workspace, coded, pairs)
        wanted = workspace.table("levels/as_parts", itemsets=itemsets, pairs=pairs)
        workspace.drop(pairs)
    for each in workspace.rows("levels/part_counts", wanted=wanted):
        workspace.extend(
            counts,
            "levels/count_any",
            wanted=wanted,
            parts=each["parts"],
            bitmaps=bitmaps.table,
            words=bitmaps.words,
            is_merged=coded.is_merged,
        )
    workspace.drop(wanted, bitmaps.table)
    return counts
