"""Bitmaps of the baskets that hold an itemset, and counting with them."""

from dataclasses import dataclass, replace

from basketsql.core import strategy
from basketsql.core.coding import Coded
from basketsql.workspace import WHOLE, Part, Sql, Table, Workspace, parts_of


@dataclass(frozen=True)
class Bitmaps:
    # It knows `words`: how many a row has.
    workspace: Workspace
    table: Table
    bit_baskets: Table | None = None

    def _blocks(self) -> list[dict[str, Part]]:
        size = self.table.rows * (48 + 8 * self.workspace.known["words"])
        return [{"blocks": part} for part in self.workspace.parts(size)]

    def of_children(self, needed: Sql) -> "Bitmaps":
        table = self.workspace.gather(
            "bitmaps/of_children", self._blocks(), bitmaps=self.table, needed=needed
        )
        self.workspace.drop(self.table)
        return replace(self, table=table)

    def count(self, candidates: Table, part: Part) -> tuple[Sql, Table | None]:
        """The candidates' counts, and the table that they are read from, if there is one."""
        given, blocks = {"bitmaps": self.table, "candidates": candidates}, self._blocks()
        if len(blocks) == 1:
            return self.workspace.subquery("apriori/4_count", blocks=WHOLE, part=part, **given), None
        counts = self.workspace.gather("apriori/4_count", blocks, part=part, **given)
        return self.workspace.subquery("bitmaps/counts.added_up", counts=counts), counts

    def combine(self, step: str, wanted: Table, into: Table | None = None) -> Table | None:
        """Run a step once for each number of parts that the wanted itemsets have. It uses both tables up."""
        for each in self.workspace.rows("bitmaps/probes.part_counts", wanted=wanted):
            into = self.workspace.extend(into, step, parts=each["parts"], wanted=wanted, bitmaps=self.table)
        self.workspace.drop(wanted, self.table)
        return into


def _head_positions(coded: Coded, heads: Table, part: Part, shortest_tail: int, *, has_ids: bool) -> Sql:
    """With ids they are read twice, and so are stored: two evaluations may number them differently."""
    workspace = coded.workspace
    make = workspace.table if has_ids else workspace.subquery
    given = {"baskets": coded.baskets, "has_ids": has_ids}
    suffixes = workspace.subquery(
        "bitmaps/suffixes", heads=heads, shortest_tail=shortest_tail, part=part, **given
    )
    if workspace.dialect.numbers_by_lists:
        return make("bitmaps/numbering.head_positions", suffixes=suffixes, has_ids=has_ids)
    return make("bitmaps/numbering.sorted_head_positions", suffixes=suffixes, **given)


def _slices(coded: Coded, heads: Table) -> list[Part]:
    shape = coded.shape
    size = shape.entries * strategy.BYTES_OF_SUFFIX + shape.pairs * strategy.BYTES_OF_TAIL_ITEM
    in_cache = parts_of(shape.entries, strategy.entries_in_slice(heads.rows))
    return coded.workspace.slices(coded.baskets, max(coded.workspace.parts(size), in_cache, key=len))


def projected(coded: Coded, pairs: Sql, *, shortest_tail: int, has_ids: bool = False) -> Bitmaps:
    """For each pair, a bitmap over only those baskets that hold its head, and `shortest_tail` later items."""
    workspace = coded.workspace
    heads = workspace.table("bitmaps/probes.heads_of", pairs=pairs)
    parts = _slices(coded, heads)
    bits = workspace.row("bitmaps/probes.typical_length", heads=heads)["bits"] or 0
    words = strategy.words_in_row(bits / len(parts), workspace.dialect.widest_row)
    table = bit_baskets = None
    for part in parts:
        positions = _head_positions(coded, heads, part, shortest_tail, has_ids=has_ids)
        held = workspace.subquery("bitmaps/numbering.pairs_held", positions=positions, needed=pairs)
        table = workspace.extend(table, "bitmaps/packed", held=held, words=words, part=part)
        if has_ids:
            bit_baskets = workspace.extend(
                bit_baskets, "bitmaps/numbering.bit_baskets", positions=positions, words=words, part=part
            )
        workspace.drop(positions)
    workspace.drop(heads)
    assert table is not None
    return Bitmaps(workspace.knowing(words=words), table, bit_baskets)


def shared(coded: Coded) -> Bitmaps:
    """For each item, a bitmap over all the baskets of its segment."""
    workspace = coded.workspace
    parts = workspace.slices(coded.baskets, workspace.parts(coded.shape.entries * strategy.BYTES_OF_ENTRY))
    bits = workspace.row("bitmaps/probes.typical_length", baskets=coded.baskets)["bits"] or 0
    words = strategy.words_in_row(bits / len(parts), workspace.dialect.widest_row)
    table = None
    for part in parts:
        positions = workspace.table("bitmaps/numbering.segment_positions", baskets=coded.baskets, part=part)
        held = workspace.subquery("bitmaps/numbering.items_held", positions=positions)
        table = workspace.extend(table, "bitmaps/packed", held=held, words=words, part=part)
        workspace.drop(positions)
    assert table is not None
    return Bitmaps(workspace.knowing(words=words), table)


def _as_pairs(coded: Coded, itemsets: Table, *, has_ids: bool) -> tuple[Bitmaps, Table]:
    workspace = coded.workspace
    pairs = workspace.table("bitmaps/any_pairs", itemsets=itemsets)
    bitmaps = projected(coded, pairs, shortest_tail=1, has_ids=has_ids)
    wanted = workspace.table("bitmaps/any_parts", itemsets=itemsets, pairs=pairs)
    workspace.drop(pairs)
    return bitmaps, wanted


def count_itemsets(coded: Coded, itemsets: Table) -> Table:
    """Count any table of itemsets (id, sorted codes), frequent or not. One that never occurs gets no row."""
    counts = coded.workspace.table("bitmaps/counts.of_single_items", itemsets=itemsets)
    if counts.rows == itemsets.rows:
        return counts
    if strategy.shares_bitmaps_for(coded.shape, itemsets.rows):
        bitmaps, wanted = shared(coded), coded.workspace.table("bitmaps/any_parts", itemsets=itemsets)
    else:
        bitmaps, wanted = _as_pairs(coded, itemsets, has_ids=False)
    bitmaps.combine("bitmaps/any_counts", wanted, counts)
    return counts


def words_of_itemsets(coded: Coded, itemsets: Table) -> tuple[Table | None, Table | None]:
    """The bitmaps of those itemsets that have several items, and the basket behind each bit."""
    bitmaps, wanted = _as_pairs(coded, itemsets, has_ids=True)
    return bitmaps.combine("bitmaps/any_words", wanted), bitmaps.bit_baskets
