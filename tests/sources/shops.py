"""Made-up till exports."""

import random
from collections import Counter
from datetime import date, timedelta
from itertools import product


def chain(restarts="", order="as sold"):
    """Three stores over five days. `restarts` names the columns for which a receipt's number starts again."""
    rng, counters, rows = random.Random(1), Counter(), []
    for day, store in product(range(5), (1, 2, 3)):
        for _ in range(rng.randrange(20, 50)):
            sale = {"day": date(2024, 5, 1) + timedelta(day), "store": store}
            scope = tuple(sale[name] for name in restarts.split())
            counters[scope] += 1
            sale |= {"receipt": counters[scope], "customer": rng.randrange(5001, 5200)}
            sale["clock"] = f"{rng.randrange(8, 20):02}:{rng.randrange(60):02}:{rng.randrange(60):02}"
            for line, n in enumerate({int(60 * rng.random() ** 2) for _ in range(rng.randrange(1, 6))}, 1):
                kind = f"kind {'abcdefghijkl'[n // 5]}"
                item = {"code": 100 + n, "name": f"{kind} no. {n}", "kind": kind, "aisle": "xyz"[n // 20]}
                units = rng.choices([1, 2, 3, -1], [70, 20, 8, 2])[0]
                rows.append(sale | item | {"line": line, "units": units, "price": (99 + n % 17 * 35) / 100})
    if order != "as sold":
        rng.shuffle(rows)
    return sorted(rows, key=lambda row: row["code"]) if order == "by item" else rows


def neutral(rows, seed=0):
    """The rows with their columns shuffled and called c1, c2 and so on; and what each was called before."""
    shuffled = random.Random(seed).sample(list(rows[0]), len(rows[0]))
    names = {f"c{place}": name for place, name in enumerate(shuffled, 1)}
    return [{new: row[old] for new, old in names.items()} for row in rows], names
