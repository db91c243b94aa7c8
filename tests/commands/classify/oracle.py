"""CBA and Fayyad and Irani's cuts, one rule and one row at a time, as their papers give them."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations


def cba(examples, share, min_confidence, longest):
    """Each example is (items, class). The answer is rows of (antecedent, class), with the default last."""
    sizes = Counter(name for _, name in examples)
    both = Counter(
        (some, name)
        for items, name in examples
        for k in range(1, longest)
        for some in combinations(sorted(items), k)
    )
    rules = []
    for (some, name), count in both.items():
        confidence = Fraction(count, sum(both[some, each] for each in sizes))
        if count >= share * sizes[name] and confidence >= min_confidence:
            rules.append((-confidence, -count, len(some), some, name))

    def ending(left, errors, length):
        counts = Counter(name for _, name in left)
        default = min(sizes, key=lambda name: (-counts[name], -sizes[name], name))
        return errors + len(left) - counts[default], length, default

    left, kept, errors = examples, [], 0
    endings = [ending(left, 0, 0)]
    for *_, some, name in sorted(rules):
        matched = [own for items, own in left if items >= set(some)]
        if name in matched:
            errors += len(matched) - matched.count(name)
            left = [(items, own) for items, own in left if not items >= set(some)]
            kept.append((list(some), name))
            endings.append(ending(left, errors, len(kept)))
    _, length, default = min(endings)
    return [*kept[:length], ([], default)]


def _entropy(pairs):
    return -sum(
        n / len(pairs) * math.log2(n / len(pairs)) for n in Counter(name for _, name in pairs).values()
    )


def cuts(pairs, depth=3):
    """Each pair is (value, class). A cut is given as the values on its two sides."""
    pairs, n = sorted(pairs), len(pairs)
    splits = [(pairs[:at], pairs[at:]) for at in range(1, n) if pairs[at - 1][0] < pairs[at][0]]
    if not (splits and depth):
        return []
    parts = min(splits, key=lambda parts: round(sum(len(part) * _entropy(part) for part in parts), 6))
    gain = _entropy(pairs) - sum(len(part) * _entropy(part) for part in parts) / n
    k, *ks = (len({name for _, name in part}) for part in (pairs, *parts))
    cost = (
        math.log2(3**k - 2)
        - k * _entropy(pairs)
        + sum(own * _entropy(part) for own, part in zip(ks, parts, strict=True))
    )
    if n * gain <= math.log2(n - 1) + cost:
        return []
    return [*cuts(parts[0], depth - 1), (parts[0][-1][0], parts[1][0][0]), *cuts(parts[1], depth - 1)]
