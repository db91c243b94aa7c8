"""Checks of `compare`, of segments and of the history, which every engine must pass."""

import math
import random
from collections import defaultdict
from statistics import NormalDist

import pyarrow
import pytest

import basketsql
from tests.cases import SCHEMA
from tests.core.findings.oracle import Judge, Segment, rows_with_patterns
from tests.core.findings.test_judgement import background
from tests.helpers import records

LONG = {"basket": "basket", "item": "item"}


def _growth_z(visits):
    """Each visit is (customer, is_after, holds)."""
    n = [sum(after == period for _, after, _ in visits) for period in (0, 1)]
    x = [sum(holds for _, after, holds in visits if after == period) for period in (0, 1)]
    usual = sum(x) / sum(n)
    cells = [cell for k in (0, 1) for cell in ((x[k], n[k] * usual), (n[k] - x[k], n[k] * (1 - usual)))]
    statistic = max(0, 2 * sum(seen * math.log(seen / predicted) for seen, predicted in cells if seen))
    terms = [(holds - usual) * (1 / n[1] if after else -1 / n[0]) for _, after, holds in visits]
    by_customer = defaultdict(float)
    for (customer, *_), term in zip(visits, terms, strict=True):
        by_customer[customer] += term
    alone = sum(term**2 for term in terms)
    alike = max(1, sum(term**2 for term in by_customer.values()) / alone) if alone else 1
    return math.copysign(math.sqrt(statistic / alike), x[1] * n[0] - x[0] * n[1])


def check_changes(seed, db, load, customer):
    rng = random.Random(seed)
    rows = [
        {**row, "picked": row["basket"] >= 150, "customer": row["basket"] // 7 if row["basket"] % 9 else None}
        for row in rows_with_patterns(rng)
        if row["basket"] is not None
        and (row["basket"] >= 150 or row["item"] != "p" or row["basket"] % 8 == 0)
    ]
    table = load(pyarrow.Table.from_pylist(rows, SCHEMA))
    options = {**LONG, "min_count": 20, "max_length": 3, "customer": customer}
    with basketsql.compare(table, db=db, **options, before="NOT picked", after="picked") as result:
        changes, item_changes = records(result.changes), records(result.item_changes)
    with basketsql.mine(table, db=db, **options, by="picked") as result:
        frequent = {row["item"] for row in records(result.items)}
        findings = {tuple(row["items"]) for row in records(result.findings)}
    held, visits = defaultdict(set), {}
    for row in rows:
        held[row["basket"]].add(row["item"])
        is_known = customer and row["customer"] is not None
        visits[row["basket"]] = (row["customer"] if is_known else f"basket {row['basket']}", row["picked"])
    bar = -NormalDist().inv_cdf(0.05 / 4 / len(changes))
    for row in changes:
        items = tuple(sorted(row["antecedent"] + row["consequent"]))
        growth_z = _growth_z([(*visit, set(items) <= held[basket]) for basket, visit in visits.items()])
        assert row["growth_z"] == pytest.approx(growth_z, abs=1e-5)
        assert row["growth"] == (
            row["support_after"] / row["support_before"] if row["count_before"] else math.inf
        )
        z = row["z"] or 0
        named = {"stronger": z, "weaker": -z, "grew": growth_z, "shrank": -growth_z}
        assert row["change"] == next((name for name, score in named.items() if score >= bar), None)
        assert row["is_finding"] == (items in findings)
    assert sorted(row["item"] for row in item_changes) == sorted(frequent)
    bar = -NormalDist().inv_cdf(0.05 / 2 / len(item_changes))
    for row in item_changes:
        own = [(*visit, row["item"] in held[basket]) for basket, visit in visits.items()]
        counts = [sum(holds for _, after, holds in own if after == period) for period in (0, 1)]
        assert [row["count_before"], row["count_after"]] == counts
        z = _growth_z(own)
        assert row["growth_z"] == pytest.approx(z, abs=1e-5)
        assert row["change"] == ("grew" if z >= bar else "shrank" if -z >= bar else None)
    assert findings
    return changes


def check_elsewhere(seed, db, load, **options):
    """The bundle is common in one shop, and too rare to be frequent in the others."""
    rows = [
        row
        for row in rows_with_patterns(random.Random(seed), 700)
        if row["shop"] == "p" or row["item"] not in ("p", "q") or (row["basket"] or 0) % 9 == 0
    ]
    options = {"by": "shop", "min_count": 20, "max_length": 3, **options}
    table = load(pyarrow.Table.from_pylist(rows, SCHEMA))
    with basketsql.mine(table, db=db, **LONG, **options) as result:
        findings = records(result.findings)
    oracle = Judge(rows, **options).oracle
    for shop in {row["shop"] for row in findings}:
        others = [
            {**row, "basket": (row["shop"], row["basket"])} for row in oracle.rows if row["shop"] != shop
        ]
        there = Segment(oracle, others)
        for row in (row for row in findings if row["shop"] == shop):
            expected = there.expected(row["items"])
            lift = pytest.approx(there.count(row["items"]) / expected) if expected else None
            assert row["elsewhere_lift"] == lift
    assert findings


def _night(planted, name=str, shop=str):
    baskets = [list(map("abcdefghijklmnop".index, each)) for each in background(random.Random(1), 600)]
    baskets += [[100, 101]] * 80 + [[200, 201]] * planted
    return pyarrow.Table.from_pylist(
        [
            {"basket": number, "item": name(item), "shop": shop(number % 2)}
            for number, basket in enumerate(baskets)
            for item in basket
        ]
    )


def check_history(db, load, into, first=0):
    """News is told, and every row outlives a change of `by`, of its type, and of the items' type."""
    nights = [
        (_night(0), {}, (0, 0)),
        (_night(90), {}, (1, 0)),
        (_night(90, shop=int), {"by": "shop"}, (0, 0)),
        (_night(0, shop=int), {"by": "shop"}, (0, 2)),
        (_night(90, name=int), {"by": "shop"}, (0, 0)),
    ]
    kept, ids = [], []
    for table, options, news in nights[first:]:
        with basketsql.mine(
            load(table), db=db, **LONG, **options, min_count=15, max_length=2, into=into
        ) as result:
            summary, findings = result.summary, records(result.findings)
        assert (summary["new"], summary["gone"]) == news
        rows = records(basketsql.show(into, db=db, show="history"))
        added, earlier = rows[: len(findings)], rows[len(findings) :]
        assert [{name: row[name] for name in old} for row, old in zip(earlier, kept, strict=True)] == kept
        assert {row["run_id"] for row in added} == {summary["run_id"]}
        figures = ("rule_id", "rule", "rank", "count", "adjusted_lift")
        assert sorted([row[name] for name in figures] for row in added) == sorted(
            [row[name] for name in figures] for row in findings
        )
        kept, ids = rows, [*ids, summary["run_id"]]
    shops = {(row["shop"], row["shop_text"]) for row in kept} - {(None, None)}
    assert shops == {(0, None), (1, None), (None, "0"), (None, "1")}
    basketsql.mine(
        load(_night(0)), db=db, **LONG, min_count=15, max_length=2, into=into, keep_history=2
    ).close()
    assert {row["run_id"] for row in records(basketsql.show(into, db=db, show="history"))} & set(ids) == {
        ids[-1]
    }
