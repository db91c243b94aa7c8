"""Chooses how to count, from the data's statistics. Every choice gives the same answer."""

import math
from dataclasses import dataclass

_PAIRS_WORTH_SIEVING = 8_000_000
# Joining and counting a level in parts of this size lets a refusal come before the work is done.
JOINED_IN_PART = 4_000_000
OCCURRENCES_IN_BATCH = 25_000_000
# The work on this many carts fits in a little memory, and mostly in the processor's cache.
CARTS_IN_SLICE = 8000
SAMPLED_BASKETS = 100_000

# Rough bytes in memory, for sizing parts.
BYTES_OF_ENTRY = 24
BYTES_OF_BASKET = 160
BYTES_OF_SUFFIX = 80
BYTES_OF_TAIL_ITEM = 10
BYTES_OF_PAIR_GROUP = 80


@dataclass(frozen=True)
class Shape:
    """The figures of coding/shape.sql."""

    heads: int
    entries: int
    infrequent_entries: int
    pairs: int
    possible_pairs: int
    longest: int
    density: float
    min_count: int | None
    highest: int


def merges(baskets: int, different: int) -> bool:
    """Merging splits bitmaps into a block for each doublings, so it has to save much."""
    return different * 4 <= baskets


def shares_bitmaps(shape: Shape) -> bool:
    """Where most baskets hold most items, projecting saves little and enumerating pairs costs much."""
    return shape.density >= 0.2 and shape.possible_pairs <= min(shape.pairs, JOINED_IN_PART)


def shares_bitmaps_for(shape: Shape, itemsets: int) -> bool:
    """For a known number of itemsets. Projecting costs about as much for each pair as 64 bits do."""
    baskets_in_segment = shape.entries / max(shape.heads * shape.density, 1e-9)
    return shares_bitmaps(shape) or itemsets * baskets_in_segment / 64 <= shape.pairs


def entries_in_slice(heads: int) -> int:
    """A small slice stays in the processor's cache, but it should still fill a head's row of words."""
    return max(1_500_000, 500 * heads)


def hands(shape: Shape, baskets: int, enough: int) -> int:
    """Each hand reads every entry again, so there must be many pairs to an entry."""
    return max(1, min(math.ceil(enough / max(baskets, 1)), shape.pairs // (8 * shape.entries + 1), 16))


def pairs_in_range(shape: Shape) -> float:
    """A small hash table is faster than a large one, but each range of heads reads all the baskets again."""
    different = min(shape.pairs, shape.possible_pairs)
    return max(1_500_000, different * shape.entries / max(shape.pairs, 1))


def most_array_bits(cells: int) -> int:
    """A larger array takes longer to clear and read than hashing does."""
    return min(22, (cells // 2).bit_length())


def small_array_bits(cells: int) -> int:
    """An array of this size is cheap enough to allow for any GROUP BY."""
    return min(18, most_array_bits(cells))


def array_bits_for(rows: int, most: int) -> int:
    """The largest array that grouping so many rows would pay for."""
    return min(most, (rows // 6).bit_length())


def array_bits(cells: int, pairs: int, most: int) -> int:
    """The size of an array with a cell for each of these pairs, or 0 if that is too large."""
    bits = (cells + 1).bit_length()
    return bits if bits <= array_bits_for(pairs, most) else 0


def sieve_bits(shape: Shape, most: int) -> int:
    """The size of an array whose average cell stays far below the minimum count, or 0 if it is no use."""
    bits = max(16, (3 * shape.pairs // (shape.min_count or 1)).bit_length())
    is_large = min(shape.pairs, shape.possible_pairs) > _PAIRS_WORTH_SIEVING
    return min(bits + 1, most) if is_large and bits <= most else 0


def words_in_row(typical: float, widest: int) -> int:
    """A word is cheapest in a wide row, but short bitmaps would leave that empty."""
    return max(1, min(widest, math.ceil(typical)))


def sets_extras_aside(candidates: int) -> bool:
    """It costs two statements a level, which a small level never earns back."""
    return candidates >= 500
