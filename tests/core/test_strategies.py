"""Strategies that only large tables choose. test_oracle.py forces each of them on small ones."""

from unittest.mock import patch

import duckdb
import pytest

import basketsql
from basketsql.core import strategy
from basketsql.engines.duck import engine
from tests.helpers import digest, mine_t, store


def generated(con, items):
    """Baskets of up to 40 items, in patterns of four."""
    con.execute(f"""
        CREATE TABLE t AS
        SELECT basket, hash(pattern, unnest([1, 2, 3, 4])) % {items} AS item
        FROM (SELECT range // 10 AS basket, hash(range) % {items // 2} AS pattern FROM range(140000))""")


def mined(con, min_count):
    options = {"min_count": min_count, "max_length": 3, "rules": False}
    with basketsql.mine("t", db=con, basket="basket", item="item", **options) as result:
        return sorted(result.itemsets.select("items, count").fetchall()), result.summary["strategies"]


@pytest.mark.parametrize(
    ("items", "min_count", "chosen"), [(1000, 270, "pairs in an array"), (6000, 45, "pairs sieved")]
)
def test_a_locked_configuration_costs_the_array_and_not_the_answer(items, min_count, chosen):
    con = duckdb.connect()
    generated(con, items)
    found, strategies = mined(con, min_count)
    assert chosen in strategies
    assert con.sql("SELECT current_setting('perfect_ht_threshold')").fetchall() == [(12,)]
    (triple, count), *_ = (row for row in found if len(row[0]) == 3)
    holding = f"SELECT basket FROM t WHERE item IN {triple} GROUP BY basket HAVING count(DISTINCT item) = 3"
    assert len(con.sql(holding).fetchall()) == count

    con.execute("SET lock_configuration = true")
    without, strategies = mined(con, min_count)
    assert chosen not in strategies
    assert without == found


def test_an_engine_that_lacks_the_setting_still_mines():
    con = duckdb.connect()
    con.execute("CREATE TABLE t AS SELECT range // 2 AS basket, range % 2 AS item FROM range(8)")
    with (
        patch.object(engine, "_ARRAY_BITS", "no_such_setting"),
        patch.object(strategy, "shares_bitmaps", return_value=False),
        patch.object(strategy, "array_bits_for", lambda _, most: most),
    ):
        assert mined(con, 1)[0] == [([0], 4), ([0, 1], 4), ([1], 4)]


def test_slices_cover_every_basket_inside_the_callers_transaction():
    con = duckdb.connect()
    con.execute("CREATE TABLE t AS SELECT range // 3 AS basket, range % 3 AS item FROM range(3003); BEGIN")
    with (
        patch.object(strategy, "shares_bitmaps", return_value=False),
        patch.object(strategy, "merges", return_value=False),
        patch.object(strategy, "entries_in_slice", return_value=450),
    ):
        assert ([0, 1, 2], 1001) in mined(con, 1)[0]


def test_an_item_on_many_lines_of_few_baskets_does_not_spill_into_another_pairs_cell():
    con = duckdb.connect()
    store(con, ["pq"] * 4 + ["pr"] * 4 + ["qr"] * 3 + ["p" + "z" * 30] * 2 + ["p" + "y" * 40] * 2)
    with (
        patch.object(strategy, "shares_bitmaps", return_value=False),
        patch.object(strategy, "array_bits_for", return_value=14),
    ):
        found = digest(mine_t(con, containing="p", most_frequent=2, min_count=3, min_confidence=0))
    assert found.itemsets == {"p": 12, "pq": 4, "pr": 4}
