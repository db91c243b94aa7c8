"""What keeps thin evidence and big shoppers out of a recommendation's score, reason and cluster."""

import random
from collections import Counter
from math import log
from statistics import mean

import pyarrow
import pytest

import basketsql
from tests.helpers import records
from tests.steps import run_step, table

PARENT = dict(zip("abcdefghijkl", "PPPQQQRRRSSS", strict=True))


def affinities(buyers, total):
    """By (feature, product), as docs/methods/recommend.md defines them."""
    lifts = {
        (feature, product): log(
            (len(own & buyers[product]) + 3) / (len(own) * len(buyers[product]) / total + 3)
        )
        for feature, own in buyers.items()
        for product in PARENT
        if feature not in (product, PARENT[product])
    }
    centred = {
        (feature, product): lift
        - mean(
            each for (f, p), each in lifts.items() if p == product and (f in PARENT) == (feature in PARENT)
        )
        for (feature, product), lift in lifts.items()
    }
    usual = {feature: mean(each for (f, _), each in centred.items() if f == feature) for feature in buyers}
    return {pair: each - usual[pair[0]] for pair, each in centred.items()}


def test_each_score_is_the_documented_one():
    rng = random.Random(1)
    bought = [rng.choices(list(PARENT), range(1, 13), k=rng.choice([1, 3, 12])) for _ in range(30)]
    rows = [
        {"who": who, "item": item, "parent": PARENT[item]} for who, own in enumerate(bought) for item in own
    ]
    job = {"customer": "who", "item": "item", "taxonomy": "parent", "clusters": 2}
    with basketsql.recommend(pyarrow.Table.from_pylist(rows), **job) as result:
        picks = records(result.recommendations)
        cluster = {row["customer"]: row["cluster"] for row in records(result.customers)}
    buyers = {
        name: {row["who"] for row in rows if name in (row["item"], row["parent"])}
        for name in [*PARENT, *PARENT.values()]
    }
    affinity, spent = affinities(buyers, len(bought)), Counter(row["parent"] for row in rows)
    assert len(picks) > 200
    for pick in picks:
        product, own = pick["item"], bought[pick["customer"]]
        products, parents = set(own), Counter(map(PARENT.get, own))
        peers = {who for who in cluster if cluster[who] == cluster[pick["customer"]]}
        overall = len(buyers[product]) / len(bought)
        among_peers = (len(buyers[product] & peers) + 20 * overall) / (len(peers) + 20)
        of_products, of_parents = (
            sum(affinity.get((feature, product), 0) for feature in features) / (len(features) + 10)
            for features in (products, parents)
        )
        siblings = sum(
            max(0, affinity[each, product]) for each in products if PARENT[each] == PARENT[product]
        )
        spending = parents[PARENT[product]] / len(own) / (spent[PARENT[product]] / len(rows))
        popularity = 1.2 * log(overall) + 0.1 * log(among_peers / overall)
        taste = 6 * of_products + 0.5 * of_parents + 0.5 * log(1 + siblings) + 0.15 * log(0.3 + spending)
        assert pick["score"] == pytest.approx(popularity + taste, abs=0.003)


@pytest.mark.parametrize(
    ("affinity", "together", "buyers", "in_cluster", "reason"),
    [
        (101, 3, 10, 0.1, "bought tea: 30% of its buyers"),
        (100, 3, 10, 0.1, "bought by 20% of all customers"),
        (900, 2, 2, 0.1, "bought by 20% of all customers"),
        (900, 7, 30, 0.1, "bought by 20% of all customers"),
        (900, 7, 30, 0.3, "bought by 30% of customers who shop alike"),
    ],
    ids=["telling", "weak", "two buyers", "hardly likelier", "likelier in the cluster"],
)
def test_a_reason_is_given_only_if_it_speaks_for_the_product(
    con, affinity, together, buyers, in_cluster, reason
):
    [row] = run_step(
        con,
        "recommend/recommendations",
        affinities=table("feature product affinity together", (1, 2, affinity, together)),
        features=table("feature name buyers", (1, "tea", buyers)),
        ranked=table("product buyers", (2, 20)),
        picks=table("person product in_cluster score", (1, 2, in_cluster, 0.0)),
        weighted=table("person feature", (1, 1)),
        people=table("person customer", (1, "Ann")),
        products=table("product item label", (2, "jam", "jam")),
        total=100,
    )
    assert row["reason"].startswith(reason)
