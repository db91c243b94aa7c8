"""Counts pairs straight from the baskets, a range of heads at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from basketsql.mining import strategy
from basketsql.mining.coding import Coded
from basketsql.runs.workspace import WHOLE, Table, Workspace
from basketsql.sqlgen.fragments import Sql


@dataclass(frozen=True)
class HeadRange:
    heads: range
    # The codes that can follow those heads, and how often they do.
    others: range
    pairs: int
    suffixes: Sql


@dataclass(frozen=True)
class Sieve:
    """See levels/crowded_cells.sql."""

    cells: int
    crowded: Table


def _suffixes(workspace: Workspace, coded: Coded, **span: int) -> Sql:
    given = {"baskets": coded.baskets, "has_ids": False, "shortest_tail": 1, "heads": None, "part": WHOLE}
    return workspace.subquery("bitmaps/suffixes", **span, **given)


def head_ranges(workspace: Workspace, coded: Coded, size: float) -> Iterator[HeadRange]:
    """Ranges with about so many different pairs at most."""
    for span in workspace.rows("levels/head_ranges", items=coded.items, size=max(1, int(min(size, 2**40)))):
        first, last = span["first"], span["last"]
        suffixes = _suffixes(workspace, coded, first=first, last=last)
        yield HeadRange(range(first, last + 1), range(first, span["highest"] + 1), span["pairs"], suffixes)


class PairCounter:
    def __init__(self, workspace: Workspace, coded: Coded) -> None:
        self._workspace = workspace
        self._coded = coded
        self._known = {"is_merged": coded.is_merged, "min_count": coded.shape.min_count}
        self._most_bits = strategy.most_array_bits(workspace.engine.array_cells)
        self.strategies: list[str] = []

    def _sieve(self) -> Sieve | None:
        workspace = self._workspace
        bits = strategy.sieve_bits(self._coded.shape, self._most_bits)
        if not bits:
            return None
        # The engine keeps two cells for itself.
        cells = 2**bits - 3
        with workspace.engine.grouping_in_arrays(bits):
            suffixes = _suffixes(workspace, self._coded)
            crowded = workspace.table("levels/crowded_cells", suffixes=suffixes, cells=cells, **self._known)
        self.strategies.append("pairs sieved")
        return Sieve(cells, crowded)

    def count(self, most: int) -> Iterator[Table]:
        """The table of frequent pairs as it grows, by at most about `most` at a time."""
        workspace, coded, sieve = self._workspace, self._coded, self._sieve()
        size = min(most, workspace.room / strategy.BYTES_OF_PAIR_GROUP)
        if workspace.engine.working_memory:
            size = min(size, strategy.pairs_in_range(coded.shape))
        if sieve:
            size *= sieve.cells / (sieve.crowded.rows + 1)
        counts = None
        for span in head_ranges(workspace, coded, size):
            bits = 0 if sieve else strategy.array_bits(span.heads, span.others, span.pairs, self._most_bits)
            if bits and not self.strategies:
                self.strategies.append("pairs in an array")
            with workspace.engine.grouping_in_arrays(bits):
                counts = workspace.extend(
                    counts,
                    "apriori/2_pairs",
                    suffixes=span.suffixes,
                    sieve=sieve,
                    heads=span.heads if bits else None,
                    others=span.others if bits else None,
                    items=coded.items,
                    bans=coded.bans,
                    **self._known,
                )
            yield counts
        workspace.drop(sieve.crowded if sieve else None)
