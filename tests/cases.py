"""Random data and options for the oracle, and the comparison with it."""

import os
import random
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from unittest.mock import patch

import pyarrow
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import basketsql
from basketsql.core import strategy
from basketsql.workspace.steps import Workspace, parts_of
from tests.helpers import records
from tests.oracle import Oracle

EXAMPLES = int(os.environ.get("BASKETSQL_EXAMPLES", "12"))
ITEMS = "abcdefg"
# Around the edges of a word (63 baskets), of two, and of a full row of words.
SIZES = [1, 2, 5, 12, 30, 62, 63, 64, 125, 126, 127, 252, 253, 504, 505, 1008, 1009]
SCHEMA = pyarrow.schema(
    {
        **dict.fromkeys(["basket", "customer", "amount"], pyarrow.int64()),
        **dict.fromkeys(["item", "shop", "aisle", "floor", "outcome", "brand"], pyarrow.string()),
        **dict.fromkeys(["picked", "counts"], pyarrow.bool_()),
    }
)


def seeded(examples=EXAMPLES):
    """There are only as many seeds as examples, so every run and every hypothesis version tries the same."""
    each_once = settings(
        max_examples=examples, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
    return lambda test: each_once(given(seed=st.integers(1, examples))(test))


# Every variant, in few enough runs for Spark.
GROUPS = [
    ["by", "item_support", "max_support_gap", "where", "min_improvement", "keep"],
    ["target", "taxonomy", "one_per", "item_where", "containing", "value"],
    ["support_ratio", "max_item_support", "exclude", "antecedent", "consequent", "min_lift"],
    ["most_frequent", "customer", "value", "lengths"],
    ["plain"],
]


def seeds(examples=EXAMPLES):
    """Like seeded, for a test whose cases a slow engine takes only some of."""
    return pytest.mark.parametrize("seed", range(1, examples + 1))


def random_rows(rng, baskets=None):
    """Messy rows: repeats, NULLs everywhere, baskets across shops, and a hierarchy that is not a tree."""
    chance = {item: rng.choice([0.1, 0.3, 0.5, 0.8, 1]) for item in ITEMS}
    follows = {item: rng.choice(ITEMS) for item in rng.sample(ITEMS, 2)}
    aisle = {item: rng.choice(["x", "y", "z", None]) for item in ITEMS}
    brand = {item: rng.choice(["k", "l", "m", "n", None]) for item in ITEMS}
    rows = []
    for basket in range(baskets or rng.choice(SIZES)):
        items = [item for item in ITEMS if rng.random() < chance[item]]
        items += [follows[item] for item in items if item in follows] + [None] * (
            not items or rng.random() < 0.1
        )
        shop, outcome, customer = (
            rng.choice(["p", "q", None]),
            rng.choice(["u", "v", "v", None]),
            rng.randrange(9),
        )
        for item in items:
            is_odd = rng.random() < 0.01
            shelf = "z" if is_odd else aisle.get(item, "x")
            rows.append(
                {
                    "basket": None if basket and rng.random() < 0.005 else basket,
                    "item": item,
                    "shop": "p" if rng.random() < 0.03 else shop,
                    "aisle": shelf,
                    "floor": {"x": "x", "y": "x"}.get(shelf, "w"),
                    "brand": "k" if is_odd else brand.get(item),
                    "outcome": outcome if rng.random() < 0.9 else None,
                    "customer": 99 if is_odd else customer or None,
                    "amount": rng.choice([None, -2, 1, 3, 10]),
                    "picked": not basket or rng.random() < 0.9,
                    "counts": rng.choice([True] * 8 + [False, None]),
                }
            )
    return rows


def _share(rng):
    return Fraction(rng.randint(1, 10), 20)


def _some(rng, present):
    return rng.sample(present, rng.randint(1, min(4, len(present))))


VARIANTS = {
    "plain": lambda rng, present: {},
    "where": lambda rng, present: {"where": "picked"},
    "lengths": lambda rng, present: {"max_length": rng.randint(1, 4), "max_consequent": rng.randint(1, 2)},
    "min_lift": lambda rng, present: {"min_lift": rng.choice([Fraction(1), Fraction(11, 10)])},
    "no rules": lambda rng, present: {"rules": False},
    "item_support": lambda rng, present: {"item_support": {item: _share(rng) * rng.choice([1, 2]) for item in _some(rng, present)}},
    "support_ratio": lambda rng, present: {"support_ratio": Fraction(rng.randint(2, 9), 10)},
    "max_support_gap": lambda rng, present: {"max_support_gap": _share(rng) - Fraction(1, 20)},
    "target": lambda rng, present: {"target": "outcome", "class_support": rng.choice([None, {"u": _share(rng) / 4}, {"v": _share(rng)}])},
    "taxonomy": lambda rng, present: {"taxonomy": rng.choice([["aisle"], ["aisle", "floor"]])},
    "by": lambda rng, present: {"by": "shop"},
    "item_where": lambda rng, present: {"item_where": "counts"},
    "exclude": lambda rng, present: {"exclude": _some(rng, present)[:2]},
    "max_item_support": lambda rng, present: {"max_item_support": _share(rng) + Fraction(2, 5)},
    "antecedent": lambda rng, present: {"antecedent": _some(rng, present)},
    "consequent": lambda rng, present: {"consequent": _some(rng, present)},
    "containing": lambda rng, present: {"containing": _some(rng, present)[:2]},
    "keep": lambda rng, present: {"keep": rng.choice(["closed", "maximal"])},
    "min_improvement": lambda rng, present: {"min_improvement": rng.choice([0, 0, Fraction(1, 20)])},
    "customer": lambda rng, present: {"customer": "customer", "min_customers": rng.choice([None, 2, 5, 8])},
    "value": lambda rng, present: {"value": "amount"},
    "most_frequent": lambda rng, present: {"most_frequent": rng.choice([1, 3, 10, 40]), **rng.choice([{}, {"min_support": None, "min_count": None}])},
    "one_per": lambda rng, present: {"one_per": "brand"},
}  # fmt: skip
_CLASHES = {
    "target": ["item_support", "support_ratio", "max_support_gap", "consequent"],
    "most_frequent": ["item_support", "support_ratio", "max_support_gap", "class_support"],
}


def random_options(rng, rows, variants):
    n = len({row["basket"] for row in rows} - {None})
    usable = (row for row in rows if row["basket"] is not None and row["picked"] and row["counts"])
    present = sorted({row["item"] for row in usable} - {None})
    # Thresholds that fall exactly on a count: that of a real pair, where there is one.
    bit_baskets = [
        {row["basket"] for row in rows if row["item"] == item} - {None} for item in rng.sample(ITEMS, 2)
    ]
    count = len(bit_baskets[0] & bit_baskets[1]) or rng.randint(1, n // 4 + 1)
    options = rng.choice(
        [{"min_support": Fraction(count, n)}, {"min_count": count}, {"min_support": _share(rng) / 4}]
    )
    options["min_confidence"] = rng.choice(
        [0, Fraction(1, 2), Fraction(3, 4), 1, Fraction(count, max(count, len(bit_baskets[0])))]
    )
    for name in variants if present else ():
        options |= VARIANTS[name](rng, present)
    for name, clashing in _CLASHES.items():
        if name in options:
            options = {key: value for key, value in options.items() if key not in clashing}
    return options


STRATEGIES = {
    "merges": [False, True],
    "shares_bitmaps": [False, True],
    "shares_bitmaps_for": [False, True],
    "sets_extras_aside": [False, True],
    "hands": [1, 1, 3],
    "words_in_row": [1, 2, 8],
}


@contextmanager
def forced(rng, in_parts=True):
    """Force a random choice of each strategy, and sometimes so little room that steps run in parts."""
    with ExitStack() as stack:
        for name, choices in STRATEGIES.items():
            stack.enter_context(patch.object(strategy, name, return_value=rng.choice(choices)))
        # Arrays cannot be forced on an engine that has none. A small sieve makes pairs share its cells.
        array, sieve = rng.choice([(0, 0), (14, 0), (0, rng.choice([3, 5]))])
        stack.enter_context(patch.object(strategy, "array_bits_for", lambda _, most: min(array, most)))
        stack.enter_context(patch.object(strategy, "sieve_bits", lambda _, most: min(sieve, most)))
        if rng.random() < 0.3 and in_parts:
            split = property(lambda _: 4000)
            stack.enter_context(patch.object(Workspace, "room", split))
            stack.enter_context(patch.object(Workspace, "parts", lambda *_: parts_of(3, 1)))
        yield


def _figures(row, expected):
    return {name: row[name] for name in next(iter(expected.values()), ())}


def assert_agrees(result, rows, options):
    oracle = Oracle(rows, **options)
    itemsets, rules = records(result.itemsets), records(result.rules)
    assert (result.summary["itemsets"], result.summary["rules"]) == (len(itemsets), len(rules))
    found = {(row.get("shop"), tuple(row["items"])): _figures(row, oracle.itemsets) for row in itemsets}
    assert found == oracle.itemsets, options
    found = {
        (row.get("shop"), tuple(row["antecedent"]), tuple(row["consequent"])): _figures(row, oracle.rules)
        for row in rules
    }
    assert found == oracle.rules, options
    assert (len(itemsets), len(rules)) == (len(oracle.itemsets), len(oracle.rules))
    if not options.get("keep"):
        standing = {(segment, item) for segment, items in oracle.itemsets for item in items}
        assert {(row.get("shop"), row["item"]) for row in records(result.items)} == standing


def check_against_oracle(engine, seed, variants, baskets=None):
    rng = random.Random(seed)
    rows = random_rows(rng, baskets)
    options, findings = random_options(rng, rows, variants), rng.random() < 0.25
    if engine.dialect == "spark":
        # So that each of its few runs finds much, in few statements.
        options |= {"min_support": None, "min_count": 3, "min_confidence": 0}
        options["max_length"], findings = 3 if len(variants) > 1 else None, False
    table = engine.load(pyarrow.Table.from_pylist(rows, SCHEMA))
    with (
        forced(rng, in_parts=engine.dialect == "duckdb"),
        basketsql.mine(
            table, db=engine.db, basket="basket", item="item", findings=findings, **options
        ) as result,
    ):
        assert_agrees(result, rows, options)
    assert engine.scratch() == []
