"""Findings by brute force, from the definitions in docs/methods/findings.md."""

import math
import random
from collections import Counter, defaultdict
from datetime import date
from itertools import combinations

import pytest

from tests.cases import random_rows
from tests.helpers import records
from tests.oracle import Oracle, subsets


def rows_with_patterns(rng, baskets=400):
    """Messy rows with a planted bundle, a class that follows it, and rare items that make baskets large."""
    rows = random_rows(rng, baskets)
    extra, outcomes = random.Random(rng.random()), {}
    for row in {row["basket"]: row for row in rows}.values():
        added = [f"rare {extra.randrange(900)}" for _ in range(extra.choice([0, 0, 0, 1, 7]))]
        if extra.random() < 0.3:
            added += [item for item in "pqr" if extra.random() < 0.9]
            outcomes[row["basket"]] = "u"
        rows += [{**row, "item": item, "aisle": None, "floor": None, "brand": None} for item in added]
    return [{**row, "outcome": outcomes.get(row["basket"], row["outcome"])} for row in rows]


def _band(size):
    return size if size < 9 else 9 + math.floor(math.log(size / 9) / math.log(1.2))


def _log_ratio(count, a, b, n, expected):
    if count <= expected:
        return 0
    cells = [(count, expected), (a - count, a - expected), (b - count, b - expected)]
    cells.append((n - a - b + count, n - a - b + expected))
    return sum(seen * math.log(seen / max(predicted, 1e-9)) for seen, predicted in cells if seen)


def _cells(bands, values, *, has_neighbours):
    """Each basket's cell."""
    sizes, lots, small = Counter((bands[basket], value) for basket, value in values.items()), {}, Counter()
    for band, value in sorted(sizes, key=lambda cell: (cell[1] is None, cell[1] or "")):
        is_small = sizes[band, value] < 5
        lots[band, value] = (band, small[band] // 5 * has_neighbours) if is_small else (band, "own", value)
        small[band] += sizes[band, value] * is_small
    return {basket: lots[bands[basket], value] for basket, value in values.items()}


class Segment:
    def __init__(self, oracle, rows, span=0):
        held, self.customer = defaultdict(set), {}
        for row in rows:
            held[row["basket"]].update(oracle._items(row))
            self.customer[row["basket"]] = row["customer"]
        self.held = held
        self.bands = {basket: _band(len(items)) for basket, items in held.items()}
        self.totals = Counter(self.bands.values())
        self.class_of = lambda items: next(filter(oracle._is_class, items), None)
        self._holders, self.columns = {}, []
        bands = dict.fromkeys(held, 9) if oracle.options["target"] else self.bands
        if time := oracle.options["time"]:
            self.days = {row["basket"]: row[time] and date.fromisoformat(row[time]) for row in rows}
            unit = 7 if span >= 28 else 1
            weeks = {basket: day and (day.toordinal() - 1) // unit for basket, day in self.days.items()}
            self.columns.append(_cells(bands, weeks, has_neighbours=True))
        if name := oracle.options["allow_for"]:
            self.columns.append(
                _cells(bands, {row["basket"]: row[name] for row in rows}, has_neighbours=False)
            )
        self.sizes = [Counter(cells.values()) for cells in self.columns]

    def holders(self, items):
        items = frozenset(items)
        if items not in self._holders:
            self._holders[items] = [basket for basket, held in self.held.items() if items <= held]
        return self._holders[items]

    def count(self, items):
        return len(self.holders(items))

    def _within_cells(self, items, one):
        for cells, n in zip(self.columns, self.sizes, strict=True):
            a, b, x = (
                Counter(map(cells.get, self.holders(each))) for each in (one, set(items) - set(one), items)
            )
            shared = (cell for cell in a if cell[0] >= len(items) and n[cell] > 1)
            expected = sum((a[cell] * b[cell] - x[cell]) / (n[cell] - 1) for cell in shared)
            yield a.total(), b.total(), len(self.held), max(expected, 1e-9)

    def explanations(self, items):
        """Each is (a, b, n, expected)."""
        if predicted := self.class_of(items):
            conditions = tuple(item for item in items if item != predicted)
            for fewer in [(), *subsets(conditions)][:-1]:
                a, b, n = self.count(conditions), self.count((*fewer, predicted)), self.count(fewer)
                yield a, b, n, a * b / n
            yield from self._within_cells(items, conditions)
            return
        for one in list(subsets(items))[:-1]:
            other = set(items) - set(one)
            x, y = (Counter(map(self.bands.get, self.holders(side))) for side in (one, other))
            expected = sum(x[band] * y[band] / self.totals[band] for band in x if band >= len(items))
            yield x.total(), y.total(), len(self.held), expected
            yield from self._within_cells(items, one)

    def expected(self, items):
        return max(expected for *_, expected in self.explanations(items))

    def strength(self, items, margin=0):
        return min(
            _log_ratio(self.count(items), a, b, n, (1 + margin) * e / (1 + margin * e / min(a, b)))
            for a, b, n, e in self.explanations(items)
        )


class Judge:
    def __init__(self, rows, **options):
        self.oracle, self.options = Oracle(rows, **{"min_confidence": 0, **options}), options
        by = options.get("by")
        grouped = defaultdict(list)
        for row in self.oracle.rows:
            grouped[row[by] if by else None].append(row)
        days = [date.fromisoformat(row["day"]) for row in self.oracle.rows if row.get("day")]
        self.span = (max(days) - min(days)).days + 1 if days else 0
        self.segments = {name: Segment(self.oracle, own, self.span) for name, own in grouped.items()}

    def log_p(self, name, items):
        """With one threshold for all items, no classes and no customers."""
        k = len(items)
        frequent = Counter(segment for segment, each in self.oracle.itemsets if len(each) == 1)
        tests = k * (k - 1) * sum(math.comb(n, k) for n in frequent.values())
        return math.log(tests) - self.segments[name].strength(items, margin=0.1)

    def findings(self, name):
        """Their items, strongest first."""
        segment = self.segments[name]
        with_rules = {tuple(sorted(x + y)) for own, x, y in self.oracle.rules if own == name}

        def passes(items):
            return self.log_p(name, items) <= math.log(0.05)

        def is_linked(items):
            return {item for pair in combinations(items, 2) if passes(pair) for item in pair} == set(items)

        def excess(items):
            return segment.count(items) - segment.expected(items)

        def is_bundle(items):
            return all(2 * excess(items) >= excess(pair) for pair in combinations(items, 2))

        passing = [each for each in with_rules if len(each) <= 4 and passes(each) and is_linked(each)]
        larger = sorted(
            (each for each in passing if len(each) > 2),
            key=lambda each: (len(each) * is_bundle(each), segment.strength(each)),
            reverse=True,
        )
        kept = [
            each
            for place, each in enumerate(larger)
            if all(len(set(each) & set(better)) < 2 for better in larger[:place])
        ]
        folded = {pair for each in kept if is_bundle(each) for pair in combinations(each, 2)}
        kept += [each for each in passing if len(each) == 2 and each not in folded]
        return sorted(kept, key=segment.strength, reverse=True)


def assert_figures_agree(result, rows, options):
    """Holds under every variant."""
    judge = Judge(rows, **options)
    rules = {row["rule_id"]: row for row in records(result.rules)}
    for rule in rules.values() if "adjusted_lift" in result.rules.columns else ():
        items = (*rule["antecedent"], *rule["consequent"])
        if len(items) > 4 + bool(options.get("target")):
            assert rule["adjusted_lift"] is None
        else:
            expected = judge.segments[rule.get("shop")].expected(items)
            assert rule["adjusted_lift"] == pytest.approx(rule["count"] / expected), (items, options)
    findings = records(result.findings)
    for row in findings:
        rule = rules[row["rule_id"]]
        assert {name: row[name] for name in rule.keys() & row.keys()} == {
            name: rule[name] for name in rule.keys() & row.keys()
        }
        assert row["items"] == sorted(row["antecedent"] + row["consequent"])
        assert row["excess"] == pytest.approx(row["count"] - row["expected"])
        assert row["excess"] > 0
        assert row["p_value"] <= 0.05
    assert len(findings) == result.summary["findings"]
    found = {(row.get("shop"), *row["items"]) for row in findings}
    for pair in records(result.pairs):
        items = sorted([pair["item"], pair["other"]])
        assert pair["expected"] == pytest.approx(judge.segments[pair.get("shop")].expected(items))
        assert pair["adjusted_lift"] == pytest.approx(pair["count"] / pair["expected"])
        assert pair["is_finding"] == ((pair.get("shop"), *items) in found)
    return judge, findings


def assert_findings_agree(result, rows, options):
    judge, findings = assert_figures_agree(result, rows, options)
    for name, segment in judge.segments.items():
        own = [row for row in findings if row.get("shop") == name]
        expected = judge.findings(name)
        assert sorted(tuple(row["items"]) for row in own) == sorted(expected)
        assert [row["rank"] for row in own] == list(range(1, len(own) + 1))
        assert [segment.strength(row["items"]) for row in own] == pytest.approx(
            [segment.strength(items) for items in expected]
        )
        assert [math.log(row["p_value"]) for row in own] == pytest.approx(
            [judge.log_p(name, row["items"]) for row in own], abs=1e-5
        )
    return findings
