"""Sets each command beside the brute force, on any engine. `load` stores an Arrow table and gives its name."""

import random
from collections import defaultdict

import pyarrow
import pytest

import basketsql
from tests.cases import SCHEMA, forced, random_rows
from tests.commands.related import oracle
from tests.helpers import records

LONG = {"basket": "basket", "item": "item"}


def _stored(load, rows):
    return load(pyarrow.Table.from_pylist(rows, SCHEMA))


def _grouped(rows, *keys):
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[key] for key in keys)].append(row)
    return groups


def check_related(seed, db, load, in_parts=True):
    rng = random.Random(seed)
    rows, top = oracle.shop_rows(rng), rng.choice([2, 4, 9, 30])
    levels = rng.choice([["aisle"], ["aisle", "floor"]])
    earlier = [row for row in rows if not row["picked"]]
    expected, table = oracle.Lists(earlier, levels, top), _stored(load, rows)
    options = {"taxonomy": levels, "customer": "customer", "value": "amount", "item_where": "counts"}
    with (
        forced(rng, in_parts),
        basketsql.related(table, db=db, **LONG, **options, top=top, holdout="picked") as result,
    ):
        found = _grouped(records(result.related), "item")
        assert {item for (item,) in found} == expected.lists.keys()
        for (item,), places in found.items():
            assert [
                (row["rank"], row["other"], row["gain"], row["basis"], row["count"]) for row in places
            ] == [
                (rank, other, pytest.approx(gain), basis, expected.together(item, other))
                for rank, (other, gain, basis) in enumerate(expected.lists[item], 1)
            ]
            assert [row["score"] for row in places] == sorted((row["score"] for row in places), reverse=True)

        every = oracle.alternatives(earlier)
        found = _grouped(records(result.alternatives), "item")
        assert found.keys() == {pair[:1] for pair in every}
        for (item,), places in found.items():
            best = sorted((score for (one, _), (_, score) in every.items() if one == item), reverse=True)
            assert [row["score"] for row in places] == pytest.approx(best[:top])
            for row in places:
                assert (row["customers"], row["score"]) == pytest.approx(every[item, row["other"]])

        assert records(result.items) == [oracle.item_figures(earlier, item) for item in expected.popular]
        assert result.summary["holdout"] == expected.hit_rates([row for row in rows if row["picked"]], top)

        carts = {row["basket"]: set() for row in rows if row["basket"] is not None}
        for row in rows:
            carts.get(row["basket"], set()).add(row["item"])
        found = _grouped(records(basketsql.suggest(result, carts=table, **LONG, top=3)), "basket")
        for key, cart in carts.items():
            scores = {row["item"]: row["score"] for row in found[key,]}
            assert scores == pytest.approx(dict(expected.suggest(cart, 3)))


def check_baskets(seed, db, load):
    rng = random.Random(seed)
    rows = oracle.shop_rows(rng)
    baskets = oracle.baskets_of(rows)
    named = rng.sample(sorted(set().union(*baskets.values()))[:6], rng.randint(1, 3))
    cut = rng.randint(0, len(named))
    holding, lacking = set(named[:cut]), set(named[cut:])
    keyed = [row for row in rows if row["basket"] is not None]
    fitting = {(row["shop"], row["basket"]) for row in keyed if holding <= baskets[row["basket"]]}
    owned = _grouped((row for row in keyed if row["customer"] is not None), "customer")
    customers = {
        customer: len({(row["shop"], row["basket"]) for row in own} & fitting)
        for (customer,), own in owned.items()
        if not any(lacking & baskets[row["basket"]] for row in own)
    }
    options = {"holding": holding, "lacking": lacking, "by": "shop", "item_where": "counts"}
    with basketsql.baskets(_stored(load, rows), db=db, **LONG, **options, customer="customer") as result:
        assert records(result.baskets) == [
            {"shop": shop, "basket": key} for shop, key in sorted(fitting) if not lacking & baskets[key]
        ]
        assert {row["customer"]: row["baskets"] for row in records(result.customers)} == {
            customer: count for customer, count in customers.items() if count
        }


def check_suggestions(seed, db, load):
    rng = random.Random(seed)
    rows, top = random_rows(rng, 40), rng.choice([None, 1, 2])
    by, table = rng.choice([[], ["shop"]]), _stored(load, rows)
    options = {"min_count": rng.choice([2, 5]), "min_improvement": rng.choice([None, 0]), "max_length": 4}
    with basketsql.mine(table, db=db, **LONG, **options, by=by, findings=False) as result:
        rules = _grouped(records(result.rules), *by)
        found = _grouped(records(basketsql.suggest(result, carts=table, **LONG, top=top)), *by, "basket")
    carts = _grouped((row for row in rows if row["basket"] is not None), *by, "basket")
    assert found.keys() <= carts.keys()
    for key, cart in carts.items():
        expected = oracle.offers(rules[key[:-1]], {row["item"] for row in cart}, top)
        assert [(row["item"], row["confidence"], row["lift"], row["rule"]) for row in found[key]] == expected
