"""Lists for the next visit, against their definition in docs/methods/recommend.md."""

import random
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from statistics import mean

import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.helpers import records

JOB = {"customer": "who", "item": "item", "time": "moment", "repeats": True}
CUT = datetime(2024, 9, 1)


def shopping(seed):
    rng, rows = random.Random(seed), []
    for basket in range(200):
        who = rng.randrange(25) ** 2 // 25
        moment = datetime(2024, 1, 1) + timedelta(days=rng.randrange(60) * 5, minutes=rng.randrange(900))
        items = rng.choices(
            "abcdefghijkl", [1 + (who + n) % 5 * 3 for n in range(12)], k=rng.choice([1, 2, 6])
        )
        rows += [{"who": who, "basket": basket, "item": item, "moment": moment} for item in items]
    return rows


def visits_of(rows, has_baskets):
    """Each is a customer, a day and items, and the earliest comes first."""
    visits = defaultdict(set)
    for row in sorted(rows, key=lambda row: (row["moment"], row["basket"])):
        if row["item"] != "l":
            visits[row["who"], row["moment"].date(), has_baskets and row["basket"]].add(row["item"])
    return [(who, day, items) for (who, day, _), items in visits.items()]


@pytest.mark.sampled(spark=1)
@pytest.mark.parametrize("has_baskets", [True, False])
def test_scores_reasons_and_recall(engine, has_baskets):
    rows = shopping(has_baskets)
    options = {
        "basket": "basket" if has_baskets else None,
        "holdout": "moment >= DATE '2024-09-01'",
        "top": 4,
    }
    table = engine.load(pyarrow.Table.from_pylist(rows))
    with basketsql.recommend(
        table, db=engine.db, **JOB, **options, eligible="item <> 'k'", exclude="l"
    ) as result:
        picks, holdout = records(result.recommendations), result.summary["holdout"]
    visits = visits_of([row for row in rows if row["moment"] < CUT], has_baskets)
    recency = {day: 0.5 ** ((visits[-1][1] - day).days / 120) for _, day, _ in visits}
    whole = sum(recency[day] for _, day, _ in visits)
    lists = defaultdict(list)
    for pick in picks:
        lists[pick["customer"]].append(pick)
    assert lists.keys() == {row["who"] for row in rows if row["moment"] < CUT}
    for who, own in lists.items():
        scores, days = Counter(), defaultdict(list)
        for buyer, day, items in visits:
            for item in items - {"k"}:
                scores[item] += recency[day] * (2 / whole + (buyer == who) / len(items) ** 0.25)
                days[item] += [day] * (buyer == who)
        assert [pick["score"] for pick in own] == pytest.approx(
            [score for _, score in scores.most_common(4)], abs=1e-4
        )
        for pick in own:
            assert pick["score"] == pytest.approx(scores[pick["item"]], abs=1e-4)
            times, last = len(days[pick["item"]]), max(days[pick["item"]], default=None)
            said = {0: "not bought yet, but in ", 1: f"bought once, on {last}"}
            assert pick["reason"].startswith(said.get(times, f"bought {times} times, last on {last}"))
    later = visits_of([row for row in rows if row["moment"] >= CUT], has_baskets)
    first = {who: items for who, _, items in reversed(later) if who in lists}
    sold = Counter(item for _, _, items in visits for item in items - {"k"})
    best = set(sorted(sold, key=lambda item: (-sold[item], item))[:4])
    assert holdout == pytest.approx(
        {
            "customers": len(first),
            "recall": mean(
                len({pick["item"] for pick in lists[who]} & own) / len(own) for who, own in first.items()
            ),
            "popularity_recall": mean(len(best & own) / len(own) for own in first.values()),
        }
    )


def test_a_purchase_with_no_date_counts_as_long_ago(con):
    rows = [
        {"who": 1, "item": item, "moment": day} for item, day in (("tea", None), ("jam", date(2024, 1, 2)))
    ]
    with basketsql.recommend(pyarrow.Table.from_pylist(rows), db=con, **JOB, clusters=2) as result:
        assert result.recommendations.select("item, reason").fetchall() == [
            ("jam", "bought once, on 2024-01-02"),
            ("tea", "bought once"),
        ]
        assert result.clusters.fetchall() == [(1, 1, "all customers")]
        assert "clusters: no effect with repeats" in result.summary["warnings"]


def test_it_needs_time_and_takes_an_empty_source(con):
    con.execute("CREATE TABLE t (who INT, item TEXT, moment DATE)")
    with pytest.raises(InputError, match="repeats needs time"):
        basketsql.recommend("t", db=con, **JOB | {"time": None})
    with basketsql.recommend("t", db=con, **JOB, allow_empty=True) as result:
        assert result.summary["recommendations"] == result.summary["clusters"] == 0


def test_with_a_window_nothing_is_said_of_the_time_before_it(con):
    days = {"tea": date(2024, 1, 1), "jam": date(2024, 3, 10)}
    rows = [{"who": 1, "item": item, "moment": day} for item, day in days.items()]
    table = pyarrow.Table.from_pylist([*rows, {"who": 2, "item": "tea", "moment": date(2024, 3, 10)}])
    with basketsql.recommend(table, db=con, **JOB, window="10 days") as result:
        assert records(result.recommendations)[1]["reason"].startswith(
            "not bought since 2024-03-10, but in 50%"
        )
