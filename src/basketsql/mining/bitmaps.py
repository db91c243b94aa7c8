"""Bitmaps of the baskets that hold an itemset, and counting with them."""

from dataclasses import dataclass, replace

from basketsql.mining import strategy
from basketsql.mining.coding import Coded
from basketsql.runs.workspace import WHOLE, Part, Table, Workspace, parts_of
from basketsql.sqlgen.fragments import Sql


@dataclass(frozen=True)
class Bitmaps:
    workspace: Workspace
    table: Table
    words: int
    is_merged: bool
    bit_baskets: Table | None = None

    def _blocks(self) -> list[dict[str, Part]]:
        return [{"blocks": part} for part in self.workspace.parts(self.table.rows * (48 + 8 * self.words))]

    def of_children(self, needed: Sql) -> "Bitmaps":
        table = self.workspace.gather(
            "bitmaps/of_children", self._blocks(), bitmaps=self.table, needed=needed, words=self.words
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
            return self.workspace.subquery("apriori/4_count", blocks=WHOLE, part=part, **given), None
        counts = self.workspace.gather("apriori/4_count", blocks, part=part, **given)
        return self.workspace.subquery("bitmaps/counts.added_up", counts=counts), counts

    def combine(self, step: str, wanted: Table, into: Table | None = None) -> Table | None:
        """Run a step once for each number of parts that the wanted itemsets have. It uses both tables up."""
        given = {"wanted": wanted, "bitmaps": self.table, "words": self.words, "is_merged": self.is_merged}
        for each in self.workspace.rows("bitmaps/probes.part_counts", wanted=wanted):
            into = self.workspace.extend(into, step, parts=each["parts"], **given)
        self.workspace.drop(wanted, self.table)
        return into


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
    given = {"baskets": coded.baskets, "part": WHOLE, "has_ids": False}
    return workspace.subquery("bitmaps/suffixes", first=first, last=last, **given)


def head_positions(
    workspace: Workspace, coded: Coded, part: Part = WHOLE, pairs: Sql | None = None, *, has_ids: bool = False
) -> Table:
    """The numbered baskets of these pairs' heads, or of every head."""
    items = coded.items if coded.shape.heads < coded.items.rows * 0.9 else None
    given = {"baskets": coded.baskets, "part": part, "has_ids": has_ids}
    chosen = workspace.subquery("bitmaps/suffixes", pairs=pairs, items=items, **given)
    return workspace.table(
        "bitmaps/numbering.head_positions", suffixes=chosen, baskets=coded.baskets, has_ids=has_ids
    )


def projected(
    workspace: Workspace, coded: Coded, pairs: Sql, ready: Table | None = None, *, has_ids: bool = False
) -> Bitmaps:
    """For each pair, a bitmap over only those baskets that hold its head. `ready` is their positions."""
    parts = suffix_parts(workspace, coded)
    bits = workspace.row("bitmaps/probes.typical_length", level=pairs, items=coded.items)["bits"] or 0
    words = strategy.words_in_row(bits / len(parts))
    table = bit_baskets = None
    for part in parts:
        positions = ready or head_positions(workspace, coded, part, pairs, has_ids=has_ids)
        held = workspace.subquery("bitmaps/numbering.pairs_held", positions=positions, needed=pairs)
        table = workspace.extend(table, "bitmaps/packed", held=held, words=words, part=part)
        if has_ids:
            bit_baskets = workspace.extend(
                bit_baskets, "bitmaps/numbering.bit_baskets", positions=positions, words=words, part=part
            )
        workspace.drop(positions)
    assert table is not None
    return Bitmaps(workspace, table, words, coded.is_merged, bit_baskets)


def shared(workspace: Workspace, coded: Coded) -> Bitmaps:
    """For each item, a bitmap over all the baskets of its segment."""
    parts = workspace.parts(coded.shape.entries * strategy.BYTES_OF_ENTRY)
    bits = workspace.row("bitmaps/probes.typical_length", baskets=coded.baskets)["bits"] or 0
    words = strategy.words_in_row(bits / len(parts))
    table = None
    for part in parts:
        positions = workspace.table("bitmaps/numbering.segment_positions", baskets=coded.baskets, part=part)
        held = workspace.subquery("bitmaps/numbering.items_held", positions=positions)
        table = workspace.extend(table, "bitmaps/packed", held=held, words=words, part=part)
        workspace.drop(positions)
    assert table is not None
    return Bitmaps(workspace, table, words, coded.is_merged)


def _as_pairs(workspace: Workspace, coded: Coded, itemsets: Table, *, has_ids: bool) -> tuple[Bitmaps, Table]:
    pairs = workspace.table("bitmaps/any_pairs", itemsets=itemsets)
    bitmaps = projected(workspace, coded, pairs, has_ids=has_ids)
    wanted = workspace.table("bitmaps/any_parts", itemsets=itemsets, pairs=pairs)
    workspace.drop(pairs)
    return bitmaps, wanted


def count_itemsets(workspace: Workspace, coded: Coded, itemsets: Table) -> Table:
    """Count any table of itemsets (id, sorted codes), frequent or not. One that never occurs gets no row."""
    counts = workspace.table("bitmaps/counts.of_single_items", itemsets=itemsets, items=coded.items)
    if counts.rows == itemsets.rows:
        return counts
    if strategy.shares_bitmaps_for(coded.shape, itemsets.rows):
        bitmaps, wanted = shared(workspace, coded), workspace.table("bitmaps/any_parts", itemsets=itemsets)
    else:
        bitmaps, wanted = _as_pairs(workspace, coded, itemsets, has_ids=False)
    bitmaps.combine("bitmaps/any_counts", wanted, counts)
    return counts


def words_of_itemsets(
    workspace: Workspace, coded: Coded, itemsets: Table
) -> tuple[Table | None, Table | None]:
    """The bitmaps of those itemsets that have several items, and the basket behind each bit."""
    bitmaps, wanted = _as_pairs(workspace, coded, itemsets, has_ids=True)
    return bitmaps.combine("bitmaps/any_words", wanted), bitmaps.bit_baskets
