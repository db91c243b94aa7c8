"""Mining by brute force, straight from the definitions. It shares no idea with the product."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations


def subsets(items, longest=None):
    items = sorted(items)
    for length in range(1, min(len(items), longest or len(items)) + 1):
        yield from combinations(items, length)


class Oracle:
    """Rows are dicts. Options are those of `mine`, with columns by name and predicates as boolean columns."""

    def __init__(self, rows, **options):
        self.options = defaultdict(lambda: None, options)
        where = options.get("where")
        self.rows = [row for row in rows if row["basket"] is not None and (not where or row[where])]
        self.banned = options.get("banned") or self._bans()
        self.itemsets, self.rules, self.counts = {}, {}, defaultdict(Counter)
        by = options.get("by")
        for segment in {row[by] if by else None for row in self.rows}:
            self._mine(segment, [row for row in self.rows if not by or row[by] == segment])

    def _chain(self, row):
        """A row's item and its ancestors."""
        o = self.options
        if o["item_where"] and not row[o["item_where"]]:
            return []
        parents = [f"{name}={row[name]}" for name in o["taxonomy"] or () if row[name] is not None]
        return [row["item"]] * (row["item"] is not None) + parents

    def _items(self, row):
        target = self.options["target"]
        return self._chain(row) + ([f"{target}={row[target]}"] if target and row[target] is not None else [])

    def _bans(self):
        groups = defaultdict(set)
        banned = set()
        for row in self.rows:
            banned |= set(combinations(sorted(self._chain(row)), 2))
            if self.options["one_per"] and row[self.options["one_per"]] is not None:
                groups[row[self.options["one_per"]]].update(self._chain(row))
        return banned | {pair for group in groups.values() for pair in combinations(sorted(group), 2)}

    def _is_class(self, item):
        return bool(self.options["target"]) and item.startswith(f"{self.options['target']}=")

    def _least_count(self, itemset, counts, n):
        o = self.options
        support = o["min_support"] or (0 if o["min_count"] or o["most_frequent"] else Fraction(1, 100))
        floor = o["min_count"] or (1 if o["min_support"] and not o["by"] else 2)
        if o["target"]:
            value = next(filter(self._is_class, itemset)).partition("=")[2]
            return max(floor, (o["class_support"] or {}).get(value, support) * n)
        own = [
            (o["item_support"] or {}).get(
                item, max((o["support_ratio"] or 0) * Fraction(counts[item,], n), support)
            )
            for item in itemset
        ]
        return max(floor, min(own) * n)

    def _is_frequent(self, itemset, counts, n):
        o = self.options
        singles = [counts[item,] for item in itemset]
        plain = [counts[item,] for item in itemset if not self._is_class(item)]
        return not (
            (o["target"] and not any(map(self._is_class, itemset)))
            or (o["containing"] and not set(itemset) & set(o["containing"]))
            or set(itemset) & set(o["exclude"] or ())
            or (o["max_item_support"] and any(count > o["max_item_support"] * n for count in plain))
            or (o["max_support_gap"] is not None and max(singles) - min(singles) > o["max_support_gap"] * n)
            or any(pair in self.banned for pair in combinations(itemset, 2))
            or counts[itemset] < self._least_count(itemset, counts, n)
        )

    def _passes(self, left, right, counts, n):
        o = self.options
        both = counts[tuple(sorted(left + right))]
        confidence = Fraction(both, counts[left])
        simpler = (
            Fraction(counts[tuple(sorted(fewer + right))], counts[fewer])
            for fewer in subsets(left)
            if fewer != left
        )
        return not (
            confidence < self.options.get("min_confidence", Fraction(1, 10))
            or confidence * n < (o["min_lift"] or 0) * counts[right]
            or len(right) > (o["max_consequent"] or math.inf)
            or (o["antecedent"] and set(left) - set(o["antecedent"]))
            or (o["consequent"] and set(right) - set(o["consequent"]))
            or (o["target"] and not (len(right) == 1 and self._is_class(right[0])))
            or (
                o["min_improvement"] is not None
                and any(confidence - each <= o["min_improvement"] for each in simpler)
            )
        )

    def _evidence(self, baskets, itemset, right=None):
        o = self.options
        if not (o["customer"] or o["value"]):
            return {}
        rows = [row for held, lines in baskets if held >= set(itemset) for row in lines]
        found = {"customers": len({row[o["customer"]] for row in rows} - {None})} if o["customer"] else {}
        if o["value"] and right:
            for name, items in (("consequent_value", right), ("rule_value", itemset), ("basket_value", None)):
                chosen = (
                    row for row in rows if not items or o["target"] or set(items) & set(self._items(row))
                )
                found[name] = sum(row[o["value"]] or 0 for row in chosen)
        return found

    def _mine(self, segment, rows):
        o = self.options
        lines = defaultdict(list)
        for row in rows:
            lines[row["basket"]].append(row)
        baskets = [({item for row in each for item in self._items(row)}, each) for each in lines.values()]
        n = len(baskets)
        counts = self.counts[segment]
        for held, copies in Counter(frozenset(held) for held, _ in baskets).items():
            counts.update(dict.fromkeys(subsets(held, o["max_length"]), copies))
        found = [each for each in counts if self._is_frequent(each, counts, n)]
        if o["min_customers"]:
            found = [
                each for each in found if self._evidence(baskets, each)["customers"] >= o["min_customers"]
            ]
        splits = (
            (itemset, tuple(item for item in itemset if item not in right), right)
            for itemset in found if o.get("rules", True) is not False
            for right in subsets(itemset)
        )  # fmt: skip
        rules = [
            (itemset, left, right)
            for itemset, left, right in splits
            if left and self._passes(left, right, counts, n)
        ]
        if o["most_frequent"]:
            ranked = found if o["rules"] is False else [itemset for itemset, _, _ in rules]
            top = sorted((counts[each] for each in ranked), reverse=True)
            cut = top[o["most_frequent"] - 1] if len(top) >= o["most_frequent"] else 0
            found = [each for each in found if counts[each] >= cut]
            rules = [each for each in rules if counts[each[0]] >= cut]

        for itemset in found:
            above = [counts[other] for other in found if set(other) > set(itemset)] if o["keep"] else []
            if not (above if o["keep"] == "maximal" else o["keep"] == "closed" and counts[itemset] in above):
                self.itemsets[segment, itemset] = {
                    "count": counts[itemset],
                    **self._evidence(baskets, itemset),
                }
        for itemset, left, right in rules:
            self.rules[segment, left, right] = {
                "count": counts[itemset],
                "antecedent_count": counts[left],
                "consequent_count": counts[right],
                "total_baskets": n,
                **self._evidence(baskets, itemset, right),
            }
