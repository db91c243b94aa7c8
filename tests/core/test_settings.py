"""The answer belongs to the data: no setting of a connection changes it, and each is left as it was."""

import hashlib
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from functools import partial
from unittest.mock import patch

import duckdb
import pandas
import pytest

import basketsql
from basketsql import InputError
from basketsql.core.levels import LevelLoop
from basketsql.declarations.measures import MEASURES
from tests.cases import VARIANTS, check_against_oracle
from tests.engines.drivers import OnDuckDB
from tests.helpers import awkward_connection, digest, mine_t, records, scratch_tables, store, table_names

LONG = {"basket": "basket", "item": "item"}
SHOP = """
    CREATE TABLE "t" AS
    SELECT range // 4 AS "basket", range // 4 % 70 AS "who", range // 4 % 3 AS "shop", range % 7 AS "paid",
        ['a', 'A', 'b', 'Ä', 'Z', 'z', '_', 'ä', 'c', 'd', 'e', 'f'][1 + (hash(range) % 12)::INT] AS "item",
        make_timestamptz(1700000000000000 + range // 4 % 2 * 250000) AS "moment"
    FROM range(900)
"""


def settings(con):
    return con.sql("FROM duckdb_settings()").fetchall()


@pytest.mark.parametrize("locked", [False, True])
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_oracle_on_an_awkward_connection(variant, locked):
    seed = f"{variant}{locked}"
    variants = [variant, random.Random(seed).choice(list(VARIANTS))]
    with awkward_connection(locked=locked) as con:
        check_against_oracle(OnDuckDB(con), seed, variants, 64)


def everything(con):
    con.execute(SHOP)
    before, short = settings(con), {**LONG, "max_length": 2}
    results = [
        mine_t(con, by="moment", value="paid", customer="who", measures=list(MEASURES), into="a"),
        basketsql.mine("t", db=con, basket="who", item="moment", label="item", into="zoned"),
        mine_t(con, taxonomy="moment", max_length=2, into="tree"),
        basketsql.compare("t", db=con, **short, before="shop = 0", after="shop > 0"),
        basketsql.recommend(
            "t", db=con, **LONG, customer="who", value="paid", clusters=2, holdout="shop = 2"
        ),
    ]
    relations = [getattr(result, name) for result in results for name in table_names(result)]
    relations += [basketsql.show("a", db=con, item="a"), basketsql.suggest("tree", db=con, cart="A")]
    assert settings(con) == before
    return [records(relation) for relation in relations], results[-1].summary["holdout"]


@pytest.mark.parametrize("locked", [False, True])
def test_every_command_gives_the_same_rows(con, locked):
    assert everything(awkward_connection(locked=locked)) == everything(con)


def test_zoned_items_are_written_in_utc(con):
    con.execute("SET TimeZone = 'Asia/Tokyo'")
    source = "SELECT 1 AS basket, unnest(['2025-01-01 09:00', '2025-01-02 09:00']::TIMESTAMPTZ[]) AS item"
    with basketsql.mine(source, db=con, **LONG, min_count=1) as result:
        assert result.rules.select("rule, rule_id").fetchall()[0] == (
            "2025-01-01 00:00:00+00 => 2025-01-02 00:00:00+00",
            hashlib.md5(b"|22:2025-01-01 00:00:00+00|22:2025-01-02 00:00:00+00").hexdigest(),
        )


def test_a_users_own_sql_keeps_the_meaning_that_it_has_in_their_session(con):
    store(con, [["Tea", "jam"], ["tea", "jam"]])
    con.execute("SET default_collation = 'nocase'; SET integer_division = true")
    found = digest(mine_t(con, where="item = 'TEA' AND basket / 2 = 0", min_count=1))
    assert found.itemsets == {"Tea": 1, "tea": 1}


def test_keys_follow_their_columns_collation_and_items_their_bytes(con):
    con.execute("CREATE TABLE t (basket VARCHAR COLLATE NOCASE, item VARCHAR COLLATE NOCASE)")
    con.execute("INSERT INTO t VALUES ('a', 'Tea'), ('A', 'tea'), ('b', 'tea')")
    for item in ("item", "[item]"):
        found = digest(mine_t(con, item=item, min_count=1))
        assert (found.summary["baskets"], found.itemsets) == (2, {"tea": 2, "Tea": 1, "Teatea": 1})
    con.execute("INSERT INTO t VALUES ('A', 'Tea')")
    assert digest(mine_t(con, min_count=1, max_item_support=0.5)).itemsets == {"Tea": 1}


def test_a_collation_that_is_locked_in_is_refused(con):
    con.execute("SET default_collation = 'nocase'; SET lock_configuration = true")
    with pytest.raises(InputError, match=r"default_collation would change the answer.*locked"):
        mine_t(con)


@pytest.mark.parametrize(
    ("usual", "rare", "expected"),
    [
        (7, "007", ["7", "007"]),
        (7, "10A", ["7", "10A"]),
        (7, 7.5, [7, 7.5]),
        (7, 2**70, [7, 2**70]),
        (True, 2, ["True", "2"]),
        (2**60 + 1, 0.5, [str(2**60 + 1), "0.5"]),
        (Decimal(1), Decimal("0.49"), [1, Decimal("0.49")]),
        (Decimal(10**30), Decimal("1E-20"), [str(10**30), "1E-20"]),
        ([7], ["007"], ["7", "007"]),
    ],
)
def test_no_sample_decides_a_frames_types(usual, rare, expected):
    frame = pandas.DataFrame({"item": pandas.Series([usual] * 2501 + [rare] + [usual] * 2499, dtype=object)})
    with basketsql.mine(frame.assign(basket=range(5001)), **LONG, min_count=1) as result:
        assert result.items.select("item, count").fetchall() == list(zip(expected, [5000, 1], strict=True))


@pytest.mark.parametrize(
    "setting", ["USE lake.raw", "SET search_path = 'memory.main,lake.raw'", "USE lake", "USE memory"]
)
@pytest.mark.parametrize("prefix", ["", "lake.", "raw.", "main.", "lake.raw."])
def test_a_name_means_what_the_engine_means_by_it(con, setting, prefix):
    con.execute("ATTACH ':memory:' AS lake; CREATE SCHEMA lake.raw; CREATE SCHEMA memory.raw")
    for schema in ("lake.main", "lake.raw", "memory.main", "memory.raw"):
        con.execute(f"CREATE TABLE {schema}.s AS SELECT 1 AS basket, '{schema}' AS item")
    con.execute(f"{setting}; CREATE TABLE {prefix}theirs AS SELECT 1")
    found = digest(basketsql.mine(f"{prefix}s", db=con, **LONG, min_count=1, max_length=1, into=f"{prefix}x"))
    assert [(item,) for item in found.itemsets] == con.sql(f"SELECT item FROM {prefix}s").fetchall()
    homes = "SELECT DISTINCT database_name, schema_name FROM duckdb_tables() WHERE table_name IN ('theirs', 'x_rules')"
    assert len(con.sql(homes).fetchall()) == 1


def in_threads(*calls):
    """Each call's itemsets or error. The calls overlap, unless something makes them take turns."""
    meeting, real = threading.Barrier(len(calls)), LevelLoop.run

    def meet(self):
        try:
            meeting.wait(0.5)
        except threading.BrokenBarrierError:
            meeting.abort()
        return real(self)

    with patch.object(LevelLoop, "run", meet), ThreadPoolExecutor() as threads:
        jobs = [threads.submit(lambda call=call: digest(call()).itemsets) for call in calls]
    return [job.exception() or job.result() for job in jobs]


FOUND = {"p": 2, "q": 2, "pq": 2}


def test_threads_put_an_instances_memory_limit_back(con):
    store(con, ["pq", "pq"])
    before = settings(con)
    calls = (partial(mine_t, con.cursor(), memory_limit=limit) for limit in ("500MB", "600MB"))
    assert (in_threads(*calls), settings(con)) == ([FOUND, FOUND], before)


def test_a_second_thread_on_one_connection_is_told_so(con):
    store(con, ["pq", "pq"])
    outcomes = in_threads(*[partial(mine_t, con)] * 2)
    outcomes.remove(FOUND)
    assert ("another thread is using this connection" in str(outcomes[0]), scratch_tables(con)) == (True, [])


def test_threads_take_turns_at_a_file(tmp_path):
    with duckdb.connect(tmp_path / "a.duckdb") as con:
        store(con, ["pq", "pq"])
    assert in_threads(*[partial(mine_t, tmp_path / "a.duckdb", into="a")] * 2) == [FOUND, FOUND]
    assert len(basketsql.show("a", db=tmp_path / "a.duckdb", show="runs")) == 2


def test_a_long_copy_of_rows_keeps_its_order(con):
    store(con, [list(range(10))] * 2)
    with mine_t(con, into="a") as result:
        expected = result.rules.select("rule_id").fetchall()
    con.execute("SET preserve_insertion_order = false")
    assert [row[:1] for row in basketsql.show("a", db=con).fetchall()] == expected
