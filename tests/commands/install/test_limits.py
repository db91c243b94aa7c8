"""The macros refuse an explosion, and nothing that is within their limits."""

import random

import duckdb
import pytest

import basketsql
from tests.cases import seeded
from tests.helpers import mine_t, store


@pytest.fixture
def capped(con, tmp_path):
    """A connection on which an explosion soon ends in another error."""
    con.execute(f"SET memory_limit = '1GB'; SET temp_directory = '{tmp_path}'")
    con.execute("SET max_temp_directory_size = '50MB'")
    basketsql.install(con)
    return con


def count(con, macro, arguments):
    return con.sql(f"SELECT count(*) FROM {macro}('t', basket, item, {arguments})").fetchall()[0][0]


@pytest.mark.parametrize(
    ("items", "arguments", "limit"),
    [
        (30, "", "max_itemsets"),
        (200, "", "max_itemsets"),
        (20_000, "", "max_itemsets"),
        (5000, ", max_length := 2", "max_itemsets"),
        (90, ", max_length := 5", "max_itemsets"),
        (16, "", "max_rules"),
        (23, ", min_confidence := 1", "max_rules"),
    ],
)
def test_two_identical_baskets(capped, items, arguments, limit):
    store(capped, [range(items)] * 2 + [[-1]] * 50)
    with pytest.raises(duckdb.InvalidInputException, match=rf"more than {limit} \(10,000,000\).*raise min_"):
        count(capped, "association_rules", f"min_count := 2{arguments}")


def test_dense_baskets_that_all_differ(capped):
    store(capped, [[item for item in range(60) if item != missing] for missing in range(60)])
    with pytest.raises(duckdb.InvalidInputException, match="more than max_itemsets"):
        count(capped, "frequent_itemsets", "min_support := 0.5")


def test_sparse_baskets_that_share_many_items_in_twos(capped):
    alone = [[item] for item in range(60) for _ in range(9)]
    store(capped, [[-1, *range(60)]] * 2 + [[-1]] + alone)
    with pytest.raises(duckdb.InvalidInputException, match="level 2 shows more than max_itemsets"):
        count(capped, "frequent_itemsets", "min_count := 2")


def test_chess_at_low_support(capped, shared):
    capped.execute(
        "CREATE TABLE t AS SELECT basket, unnest(string_split(trim(line), ' ')) AS item FROM "
        "(SELECT row_number() OVER () AS basket, line FROM read_csv(?, columns = {line: VARCHAR}, header = false))",
        [str(shared / "data/chess.dat.gz")],
    )
    assert count(capped, "frequent_itemsets", "min_support := 0.8") == 8227
    with pytest.raises(duckdb.InvalidInputException, match="more than max_itemsets"):
        count(capped, "frequent_itemsets", "min_support := 0.1")


def test_long_baskets_within_the_limit(capped):
    store(capped, [range(150)] * 2)
    assert (
        count(capped, "frequent_itemsets", "max_length := 2, max_itemsets := 11325") == 150 + 150 * 149 // 2
    )


@seeded(6)
def test_a_limit_is_passed_by_one(seed):
    rng = random.Random(seed)
    shares = [rng.choice([0.5, 0.8, 0.95, 1]) for _ in range(rng.randint(4, 9))]
    baskets = [[item for item, share in enumerate(shares) if rng.random() < share] for _ in range(20)]
    options = {"min_count": rng.randint(1, 9), "max_length": rng.choice([2, 3, 4, 20])}
    confidence = rng.choice([0.1, 0.7, 0.9])
    written = ", ".join(f"{name} := {value}" for name, value in options.items())
    with duckdb.connect() as con:
        store(con, baskets)
        basketsql.install(con)
        with mine_t(con, **options, min_confidence=confidence) as result:
            itemsets, rules = len(result.itemsets), len(result.rules)
        with pytest.raises(duckdb.Error, match=rf"max_itemsets \({itemsets - 1:,}\)"):
            count(con, "frequent_itemsets", f"{written}, max_itemsets := {itemsets - 1}")
        written += f", min_confidence := {confidence}, max_itemsets := {itemsets}"
        assert count(con, "association_rules", f"{written}, max_rules := {rules}") == rules
        with pytest.raises(duckdb.Error, match=rf"max_rules \({rules - 1:,}\)"):
            count(con, "association_rules", f"{written}, max_rules := {rules - 1}")
