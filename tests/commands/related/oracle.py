"""`related`, `baskets` and `suggest` by brute force, from their definitions in docs/."""

import hashlib
import math
from collections import Counter, defaultdict

UNIT = 2**24
ITEMS = [f"i{n:02}" for n in range(16)]


def shop_rows(rng, baskets=150):
    """Common and rare items, planted pairs, repeated lines, and NULLs in every column."""
    aisle = {item: rng.choice(["x", "y", "z", None]) for item in ITEMS}
    follows = {item: rng.choice(ITEMS) for item in rng.sample(ITEMS, 6)}
    rows = []
    for basket in range(baskets):
        items = [item for place, item in enumerate(ITEMS) if rng.random() < 0.6 / (1 + place) ** 1.2]
        items += [follows[item] for item in items if item in follows] + [None] * (not items)
        customer = rng.choice([*range(40), None])
        rows += [
            {
                "basket": None if rng.random() < 0.01 else basket,
                "item": item,
                "aisle": aisle.get(item),
                "floor": {"x": "up", "y": "up", "z": "down"}.get(aisle.get(item)),
                "customer": customer,
                "amount": rng.choice([None, 1, 3, 10]),
                "shop": "pq"[basket % 2],
                "picked": basket % 4 == 0,
                "counts": rng.random() < 0.95,
            }
            for item in items
        ]
    return rows


def purchases(rows):
    return [row for row in rows if row["basket"] is not None and row["item"] and row["counts"]]


def baskets_of(rows):
    baskets = defaultdict(set)
    for row in purchases(rows):
        baskets[row["basket"]].add(row["item"])
    return baskets


def _score(gain, share):
    return (share + gain) * math.log(1 + gain / share) - gain


class Lists:
    def __init__(self, rows, levels, top):
        self.baskets = list(baskets_of(rows).values())
        self.counts = Counter(item for basket in self.baskets for item in basket)
        self.share = {item: count / self.counts.total() for item, count in self.counts.items()}
        self.popular = sorted(self.counts, key=lambda item: (-self.counts[item], item))
        self._lines = Counter(row["item"] for row in purchases(rows))
        self._parents = {level: {row["item"]: row[level] for row in purchases(rows)} for level in levels}
        self.lists = {item: self._list(item, top) for item in self.counts}

    def together(self, item, other):
        return sum({item, other} <= basket for basket in self.baskets)

    def _companions(self, members, least):
        """(other, gain) best first, and the members' baskets that hold a companion."""
        held = [(item, basket) for basket in self.baskets if len(basket) > 1 for item in basket & members]
        weights, times = Counter(), Counter()
        for item, basket in held:
            weights.update(dict.fromkeys(basket - {item}, UNIT // (len(basket) - 1)))
            times.update(basket - {item})
        gains = {
            other: (weight / UNIT - len(held) * self.share[other]) / (len(held) + 30)
            for other, weight in weights.items()
            if times[other] >= least
        }
        best = sorted(
            (other for other in gains if gains[other] > 0),
            key=lambda other: (_score(gains[other], self.share[other]), self._lines[other], other),
        )
        return [(other, gains[other]) for other in reversed(best)], len(held)

    def _list(self, item, top):
        own, paired = self._companions({item}, 2)
        offers = [(other, gain, "item") for other, gain in own]
        for level, parents in self._parents.items():
            members = {each for each in self.counts if parents[item] and parents[each] == parents[item]}
            offers += [
                (other, gain * 30 / (paired + 30), level) for other, gain in self._companions(members, 3)[0]
            ]
        offers += [(other, 0, "popular") for other in self.popular]
        first = {}
        for other, gain, basis in offers:
            if other != item:
                first.setdefault(other, (other, gain, basis))
        return list(first.values())[:top]

    def suggest(self, cart, top):
        known = cart & self.counts.keys()
        gains = Counter()
        for item in known:
            gains.update({other: gain for other, gain, _ in self.lists[item]})
        scores = {
            item: self.share[item] + gains[item] / max(len(known), 1) ** 0.25
            for item in self.popular
            if item not in cart
        }
        return sorted(scores.items(), key=lambda each: -each[1])[:top]

    def hit_rates(self, later, top):
        hits = []
        for key, basket in baskets_of(later).items():
            if len(basket) > 1:
                hidden = min(basket, key=lambda item: hashlib.md5(f"{key}|{item}".encode()).hexdigest())
                cart = basket - {hidden}
                popular = [item for item in self.popular if item not in cart][:top]
                hits.append((hidden in dict(self.suggest(cart, top)), hidden in popular))
        ours, popular = (sum(each) / len(hits) for each in zip(*hits, strict=True))
        return {"baskets": len(hits), "hit_rate": ours, "popularity_hit_rate": popular}


def shelves(rows):
    """For each customer and aisle, how often they bought each item."""
    bought = defaultdict(Counter)
    for row in purchases(rows):
        if row["customer"] is not None and row["aisle"]:
            bought[row["customer"], row["aisle"]][row["item"]] += 1
    return bought


def alternatives(rows):
    """(customers, score) by item and other."""
    customers, switches = Counter(), defaultdict(Counter)
    for shelf in shelves(rows).values():
        for item in shelf:
            for other in shelf.keys() - {item}:
                customers[item, other] += 1
                switches[item][other] += shelf[item] * shelf[other] / shelf.total()
    return {
        (item, other): (count, switches[item][other] / switches[item].total())
        for (item, other), count in customers.items()
    }


def item_figures(rows, item):
    own = [row for row in purchases(rows) if row["item"] == item]
    holding = {row["basket"] for row in own}
    customers = {row["customer"] for row in own} - {None}
    exclusive = {customer for (customer, _), shelf in shelves(rows).items() if shelf.keys() == {item}}
    is_known = own[0]["aisle"] or not customers
    return {
        "item": item,
        "label": item,
        "count": len(holding),
        "customers": len(customers),
        "exclusive_customers": len(exclusive) if is_known else None,
        "value": sum(row["amount"] or 0 for row in own),
        "exclusive_value": sum(row["amount"] or 0 for row in own if row["customer"] in exclusive)
        if is_known
        else None,
        "basket_value": sum(row["amount"] or 0 for row in rows if row["basket"] in holding),
    }


def sureness(rule):
    """Wilson's lower bound of its confidence."""
    both, n = rule["count"], rule["antecedent_count"]
    return (both + 1.9208 - 1.96 * math.sqrt(both * ((n - both) / n) + 0.9604)) / (n + 3.8416)


def offers(rules, cart, top):
    """(item, confidence, lift, rule) for one cart, from the rules of its segment."""
    best = {}
    for rule in sorted(
        rules,
        key=lambda rule: (
            -sureness(rule),
            len(rule["consequent"]),
            -rule["lift"],
            len(rule["rule"]),
            rule["rule_id"],
        ),
    ):
        if set(rule["antecedent"]) <= cart:
            for item in set(rule["consequent"]) - cart:
                best.setdefault(item, rule)
    ranked = sorted(best.items(), key=lambda offer: (-sureness(offer[1]), -offer[1]["lift"], offer[0]))
    return [(item, rule["confidence"], rule["lift"], rule["rule"]) for item, rule in ranked[:top]]
