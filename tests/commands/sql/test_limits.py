"""The statement of `sql` stops with an error where it would run away."""

import duckdb
import pytest

import basketsql
from tests.helpers import store

ONE_HUGE = [list(range(40)), *([n % 7, 7 + n % 5] for n in range(49))]


def run(con, **options):
    return con.sql(basketsql.sql("t", basket="basket", item="item", **options)).fetchall()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_length": 8}, r"level 2 shows more than max_itemsets \(10,000,000\)"),
        ({"max_length": 3, "max_rules": 1000}, r"more than max_rules \(1,000\) rules"),
        ({"max_length": 2, "max_basket_size": 39}, r"more than max_basket_size \(39\)"),
    ],
)
def test_one_huge_basket(con, options, cause):
    store(con, ONE_HUGE)
    with pytest.raises(duckdb.Error, match=cause):
        run(con, min_support="1%", **options)


def test_the_limits_are_exact(con):
    store(con, ["abcd"] * 2)
    assert len(run(con, max_length=4, max_itemsets=15, max_rules=50)) == 50
    for limit in ({"max_itemsets": 14}, {"max_rules": 49}):
        with pytest.raises(duckdb.Error, match=next(iter(limit))):
            run(con, max_length=4, **limit)


def test_too_many_candidates(con):
    store(con, [[a, b] for a in range(40) for b in range(a)])
    with pytest.raises(duckdb.Error, match="level 3 has more than 5,000 candidates"):
        run(con, min_count=1, max_length=3, max_itemsets=1000)
