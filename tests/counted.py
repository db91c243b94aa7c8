"""Baskets given by their counts, so that a test can work out its statistic by hand."""


def store_counted(con, *parts, total):
    """A table t (part, basket, place, item), from a mapping such as {"xy": 30, "x": 70} for each part.

    Each letter is an item. Other baskets bring a part up to `total`, which may be a list with a number for each.
    Items that no other basket has make all the baskets the same size, so sizes explain nothing.
    `place` numbers the baskets of a part from 0, in the order given.
    """
    totals = total if isinstance(total, list) else [total] * len(parts)
    size = max(len(items) for counts in parts for items in ["xy", *counts])
    runs = []
    for part, (counts, baskets) in enumerate(zip(parts, totals, strict=True)):
        start = 0
        for items, count in [*counts.items(), ("", baskets - sum(counts.values()))]:
            assert count >= 0
            runs.append(f"({part}, '{items}', {start}, {start + count})")
            start += count
    con.execute(f"""
        CREATE OR REPLACE TABLE t AS
        SELECT part, 1000000 * part + place AS basket, place,
            coalesce(nullif(items[n + 1], ''), concat('only ', basket, '/', n)) AS item
        FROM (
            SELECT part, items, unnest(range(first, last)) AS place
            FROM (VALUES {", ".join(runs)}) AS runs (part, items, first, last)
        ), range({size}) AS slots (n)
    """)


def pair(both, left, right=None, items="xy"):
    """The baskets in which one item comes `left` times, the other `right` times, and they meet `both` times."""
    return {items: both, items[0]: left - both, items[1]: (right or left) - both}
