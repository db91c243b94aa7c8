"""Data with known groups, of unequal sizes. Each gives a table, its members' groups, and the options to read it."""

import random

import pyarrow


def _truth(rng, groups, members):
    return rng.choices(range(groups), [2 + group % 4 for group in range(groups)], k=members)


def planted_baskets(seed, groups, members, own=8, drawn=4, stray=1):
    rng, rows = random.Random(seed), []
    truth = _truth(rng, groups, members)
    for basket, group in enumerate(truth):
        items = [group * own + item for item in rng.sample(range(own), drawn)]
        items += rng.sample(range(groups * own + 20), stray)
        rows += [{"basket": basket, "item": f"p{item}"} for item in items]
    return pyarrow.Table.from_pylist(rows), truth, {"basket": "basket", "item": "item"}


def planted_rows(seed, groups, members):
    rng = random.Random(seed)
    truth, typical = _truth(rng, groups, members), [rng.choices("abcde", k=12) for _ in range(groups)]
    rows = [
        {"id": row}
        | {
            f"a{n}": each if rng.random() < 0.75 else rng.choice("abcde")
            for n, each in enumerate(typical[group])
        }
        for row, group in enumerate(truth)
    ]
    return pyarrow.Table.from_pylist(rows), truth, {"basket": "id", "layout": "attributes"}
