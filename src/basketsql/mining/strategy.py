"""Chooses how to count, from the data's statistics. Every choice gives the same answer."""

import math
from dataclasses import dataclass

BITS_IN_WORD = 63
# A hash table of this many pairs stays in the processor's cache.
PAIRS_IN_CACHE = 400_000
# Joining and counting a level in parts of this size lets a refusal come before the work is done.
JOINED_IN_PART = 4_000_000
OCCURRENCES_IN_BATCH = 25_000_000
SAMPLED_BASKETS = 100_000

# Rough bytes in memory, for sizing parts.
BYTES_OF_ENTRY = 24
BYTES_OF_BASKET = 160
BYTES_OF_SUFFIX = 80
BYTES_OF_TAIL_ITEM = 10
BYTES_OF_PAIR_GROUP = 80


@dataclass(frozen=True)
class Shape:
    """The figures of baskets/shape.sql."""

    heads: int
    entries: int
    infrequent_entries: int
    pairs: int
    possible_pairs: int
    longest: int
    density: float
    min_count: int | None


def packs_as_masks(codes: int) -> bool:
    return codes <= BITS_IN_WORD


def merges(baskets: int, different: int) -> bool:
    """Merging splits bitmaps into a block for each doublings, so it has to save much."""
    return different * 2 <= baskets


def shares_bitmaps(shape: Shape) -> bool:
    """Where most baskets hold most items, projecting saves little and enumerating pairs costs much."""
    return shape.density >= 0.2 and shape.possible_pairs <= min(shape.pairs, JOINED_IN_PART)


def shares_bitmaps_for(shape: Shape, itemsets: int) -> bool:
    """For a known number of itemsets. Projecting costs about as much for each pair as a word does."""
    baskets_in_segment = shape.entries / max(shape.heads * shape.density, 1e-9)
    return shares_bitmaps(shape) or itemsets * baskets_in_segment / BITS_IN_WORD <= shape.pairs


def entries_in_slice(shape: Shape) -> int:
    """Small sorts are much faster than large ones, but a slice should still fill a head's row of words."""
    return max(500_000, 500 * shape.heads)


def words_in_row(typical_bits: float) -> int:
    """A word is cheapest in a wide row, but short bitmaps would leave that empty."""
    return max(1, min(8, math.ceil(typical_bits / BITS_IN_WORD)))


def sets_extras_aside(candidates: int) -> bool:
    """It costs two statements a level, which a small level never earns back."""
    return candidates >= 500
