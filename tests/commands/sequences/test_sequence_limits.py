"""`sequences` refuses an explosion before it gets there."""

import random
from unittest.mock import patch

import duckdb
import pyarrow
import pytest

import basketsql
from basketsql import LimitError
from basketsql.commands.sequences import levels
from tests.cases import seeded
from tests.commands.sequences.test_sequences import COLUMNS, brute_force, found, load
from tests.helpers import scratch_tables


def visits(customers, times, item="time", width=1):
    return (
        f"SELECT customer, time, {item} AS item "
        f"FROM range({customers}) AS c(customer), range({times}) AS t(time), range({width}) AS p(place)"
    )


@pytest.mark.parametrize(
    ("select", "options"),
    [
        (visits(3, 40), {}),
        (visits(3, 40), {"max_gap": 3}),
        (visits(3, 40), {"max_span": 25, "keep": "maximal"}),
        (visits(3, 200, "time % 2"), {}),
        (visits(3, 200, "hash(1000 * customer + time) % 4"), {}),
        (visits(3, 1, "place", 40), {}),
        (visits(2000, 40), {}),
    ],
    ids=["same visits", "max_gap", "max_span", "repeats", "random repeats", "wide", "many customers"],
)
def test_an_explosion_is_refused(con, tmp_path, select, options):
    con.execute(f"SET memory_limit = '500MB'; SET temp_directory = '{tmp_path}'")
    con.execute("SET max_temp_directory_size = '50MB'")
    with pytest.raises(LimitError, match=r"max_itemsets \(10,000,000\).*raise min_support or min_count"):
        basketsql.sequences(select, db=con, **COLUMNS, **options)
    assert scratch_tables(con) == []


@seeded(5)
def test_looking_ahead_counts_only_what_is_there(seed):
    rng = random.Random(seed)
    histories = {
        who: {time: rng.choices("abc", k=rng.randint(1, 2)) for time in rng.sample(range(9), 6)}
        for who in range(4)
    }
    limits = rng.choice([{}, {"max_gap": 3}, {"max_span": 5}, {"min_gap": 2}])
    total = sum(count >= 2 for count in brute_force(histories, **limits).values())
    with duckdb.connect() as con, patch.object(levels, "_SEQUENCES_WORTH_A_LOOK", 0):
        load(con, histories)
        assert len(found(con, min_count=2, rules=False, max_itemsets=total, **limits)) == total
        with pytest.raises(LimitError, match=r"^there are more than max_itemsets"):
            found(con, min_count=2, max_itemsets=total - 1, **limits)


def test_maximal_does_not_list_every_subsequence(con):
    con.execute("SET memory_limit = '500MB'; SET max_temp_directory_size = '50MB'")
    con.execute(f"CREATE TABLE t AS {visits(3, 40)}")
    # 0, 20, 39 is frequent by itself, but nothing between it and the whole is.
    con.execute(
        "INSERT INTO t SELECT customer, time, [0, 20, 39][time + 1] FROM range(3, 6) c(customer), range(3) t(time)"
    )
    assert found(con, max_gap=1, keep="maximal", rules=False) == {tuple((item,) for item in range(40)): 3}


@pytest.mark.sampled(spark=0)
def test_an_explosion_is_seen_coming_on_a_server_too(engine):
    rows = [{"customer": who, "time": time, "item": time} for who in range(2) for time in range(40)]
    table = engine.load(pyarrow.Table.from_pylist(rows))
    with pytest.raises(LimitError, match=r"there are more than max_itemsets|samples put"):
        basketsql.sequences(table, db=engine.db, customer="customer", time="time", item="item", min_count=2)
