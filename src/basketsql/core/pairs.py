"""Counts pairs straight from the baskets, a range of heads at a time."""

from dataclasses import dataclass

from basketsql.core import strategy
from basketsql.core.coding import Coded
from basketsql.workspace import Sql, Table


def suffixes_of(coded: Coded, **choices: int) -> Sql:
    """Every basket's suffixes, or those that the choices of bitmaps/suffixes.sql pick."""
    given = {"baskets": coded.baskets, "has_ids": False, "shortest_tail": 1, "heads": None}
    return coded.workspace.subquery("bitmaps/suffixes", hands=coded.hands, **choices, **given)


@dataclass(frozen=True)
class HeadRange:
    heads: range
    # The codes that can follow those heads, and how often they do.
    others: range
    pairs: int
    # The highest count of any of the heads.
    commonest: int = 0

    @property
    def cells(self) -> int:
        return len(self.heads) * len(self.others)

    def suffixes(self, coded: Coded, *, is_weighted: bool = False) -> Sql:
        return suffixes_of(coded, first=self.heads[0], last=self.heads[-1], is_weighted=is_weighted)


@dataclass(frozen=True)
class Sieve:
    """See levels/crowded_cells.sql."""

    cells: int
    crowded: Table


def head_ranges(coded: Coded, size: float) -> list[HeadRange]:
    """Ranges with about so many different pairs at most."""
    return [
        HeadRange(
            range(row["first"], row["last"] + 1),
            range(row["first"], row["highest"] + 1),
            row["pairs"],
            row["commonest"],
        )
        for row in coded.workspace.rows("levels/head_ranges", size=max(1, int(min(size, 2**40))))
    ]


class PairCounter:
    """Counts the pairs that reach the minimum count. Weighted, it also sums their baskets' weights."""

    def __init__(self, coded: Coded, *, is_weighted: bool = False) -> None:
        self._workspace = coded.workspace.knowing(min_count=coded.shape.min_count, is_weighted=is_weighted)
        self._coded = coded
        self._is_weighted = is_weighted
        self._most_bits = strategy.most_array_bits(coded.workspace.engine.array_cells)
        self._sieve = self._sieved()
        self.strategies = ["pairs sieved"] if self._sieve else []

    def _sieved(self) -> Sieve | None:
        workspace = self._workspace
        bits = strategy.sieve_bits(self._coded.shape, self._most_bits)
        if not bits:
            return None
        # The engine keeps two cells for itself.
        cells = 2**bits - 3
        with workspace.engine.grouping_in_arrays(bits):
            suffixes = suffixes_of(self._coded)
            crowded = workspace.table("levels/crowded_cells", suffixes=suffixes, cells=cells)
        return Sieve(cells, crowded)

    def ranges(self, most: float) -> list[HeadRange]:
        """Ranges of heads whose counts fit in memory, and have at most about `most` rows."""
        workspace = self._workspace
        size = min(most, workspace.room / strategy.BYTES_OF_PAIR_GROUP)
        if workspace.engine.groups_in_cache:
            size = min(size, strategy.pairs_in_range(self._coded.shape))
        if self._sieve:
            size *= self._sieve.cells / (self._sieve.crowded.rows + 1)
        return head_ranges(self._coded, size)

    def count(self, span: HeadRange, into: Table | None = None, least: int = 0) -> Table:
        coded = self._coded
        workspace = self._workspace.knowing(min_count=max(least, coded.shape.min_count or 0))
        bits = 0 if self._sieve else strategy.array_bits(span.cells, span.pairs, self._most_bits)
        if bits and not self.strategies:
            self.strategies.append("pairs in an array")
        known = {"array": span if bits else None, "sieve": self._sieve}
        suffixes = span.suffixes(coded, is_weighted=self._is_weighted)
        with workspace.engine.grouping_in_arrays(bits):
            return workspace.extend(into, "apriori/2_pairs", suffixes=suffixes, **known)
