"""A bad night: whatever happens, last night's tables stay whole and the next run works."""

import itertools
import re
import signal
import subprocess
from unittest.mock import patch

import duckdb
import pytest

import basketsql
from basketsql import EngineError, LimitError
from basketsql.engines.duck import DuckDB
from tests.helpers import COMMAND, digest, mine_t, scratch_tables, store

SUFFIXES = ["items", "itemsets", "rules", "rule_items", "pairs", "runs"]
BIG = "SELECT hash(range // 12) AS basket, hash(range) % 60 AS item FROM range({})"


def published(con):
    return [con.table(f"a_{suffix}").fetchall() for suffix in SUFFIXES]


@pytest.mark.parametrize("failure", [duckdb.IOException("disk failed"), RuntimeError("Query interrupted")])
def test_a_failure_at_each_statement(con, failure):
    store(con, ["pq", "pq"])
    mine_t(con, into="a").close()
    before = published(con), con.sql("FROM duckdb_settings()").fetchall()
    store(con, ["pqrs", "pqrs", "pq", "t"])
    real = DuckDB._rows
    # Between them, the two kinds of failure strike every statement.
    for fatal in itertools.count(isinstance(failure, RuntimeError), 2):
        statements = itertools.count()

        def failing(self, statement, statements=statements, fatal=fatal):
            if next(statements) == fatal:
                with self._translating():
                    raise failure
            return real(self, statement)

        try:
            with patch.object(DuckDB, "_rows", failing):
                mine_t(con, into="a", threads=1).close()
            break
        except (EngineError, KeyboardInterrupt):
            assert (published(con), con.sql("FROM duckdb_settings()").fetchall()) == before
            assert scratch_tables(con) == []
    assert fatal > 40
    assert len(con.table("a_runs")) == 2


@pytest.mark.parametrize(
    ("how", "when", "status"),
    [
        (signal.SIGINT, "-- levels/", 130),
        (signal.SIGTERM, "-- baskets/", 130),
        (signal.SIGKILL, "-- levels/", -9),
        (signal.SIGKILL, "-- publish -> a_pairs", -9),
    ],
)
def test_a_stopped_process(tmp_path, how, when, status):
    path = tmp_path / "db.duckdb"
    with duckdb.connect(path) as con:
        store(con, ["pq", "pq"])
        mine_t(con, into="a").close()
        before = published(con)
        con.execute(f"CREATE TABLE big AS {BIG.format(240_000)}")
    arguments = [
        "mine",
        "big",
        "--db",
        path,
        "--basket",
        "basket",
        "--item",
        "item",
        "--min-count",
        "30",
        "--into",
        "a",
    ]
    with subprocess.Popen([*COMMAND, *arguments, "--log-sql"], stderr=subprocess.PIPE, text=True) as run:
        next(line for line in run.stderr if line.startswith(when))
        run.send_signal(how)
        assert "Traceback" not in run.stderr.read()
    with duckdb.connect(path) as con:
        unchanged = {old == new for old, new in zip(before, published(con), strict=True)}
    # A kill can come just too late to stop the commit, but never in the middle of it.
    assert (unchanged, run.returncode) == ({True}, status) or (unchanged == {False} and "publish" in when)
    mine_t(path, into="a").close()
    assert list(tmp_path.iterdir()) == [path]


def test_a_full_temp_directory(tmp_path):
    with duckdb.connect(config={"temp_directory": str(tmp_path)}) as con:
        con.execute("SET max_temp_directory_size = '2MB'")
        store(con, ["pq", "pq"])
        mine_t(con, into="a").close()
        before = published(con)
        with pytest.raises(EngineError, match="temp directory is full"):
            basketsql.mine(
                BIG.format(20_000_000), db=con, basket="basket", item="item", into="a", memory_limit="60MB"
            )
        assert (published(con), scratch_tables(con)) == (before, [])
        assert len(digest(mine_t(con, into="a")).rules) == 2


def test_a_table_that_is_being_loaded_is_read_as_one_snapshot(con):
    store(con, ["pq"] * 3)
    loader, real = con.cursor(), DuckDB.create_scratch

    def loading(self, name, select):
        rows = real(self, name, select)
        loader.execute("INSERT INTO t SELECT max(basket) + 1, 'p' FROM t")
        return rows

    with patch.object(DuckDB, "create_scratch", loading):
        found = digest(mine_t(con))
    assert (found.summary["baskets"], found.itemsets) == (3, {"p": 3, "q": 3, "pq": 3})


def refusal_and_advice(source, db=None, **options):
    """The refusal's message, after checking that the max_length it offers does work."""
    with pytest.raises(LimitError) as raised:
        basketsql.mine(source, db=db, memory_limit="2GB", **options)
    message = str(raised.value)
    options["max_length"] = int(re.search(r"set max_length to (\d+)", message)[1])
    with basketsql.mine(source, db=db, memory_limit="2GB", **options) as result:
        assert result.summary["itemsets"]
    return message


def test_two_long_baskets_explode_only_when_they_count(con):
    store(con, [["p", "q"]] * 1000 + [[f"i{n}" for n in range(40)]] * 2)
    assert set(digest(mine_t(con, min_count=3)).itemsets) == {"p", "q", "pq"}
    assert "max_itemsets" in refusal_and_advice(
        "t", con, basket="basket", item="item", min_count=2, max_rules=10**5
    )


def test_dense_data_at_low_support(shared):
    assert "max_itemsets" in refusal_and_advice(shared / "data/connect.dat.gz", min_support="1%")


def test_a_giant_basket_is_named(con):
    con.execute("CREATE TABLE t AS SELECT unnest([-1, range]) AS basket, range AS item FROM range(100000)")
    with pytest.raises(LimitError, match=r"basket -1 has 100,000 frequent items.*where"):
        mine_t(con, min_count=2, memory_limit="2GB")
    assert digest(mine_t(con, min_count=2, where="basket <> -1")).itemsets == {}


def test_repeated_lines_do_not_make_a_basket_too_large(con):
    store(con, ["aabbccddp", "p"])
    assert digest(mine_t(con, min_count=2, max_basket_size=1)).itemsets == {"p": 2}


def test_limits_are_inclusive(con):
    store(con, ["pqr"] * 2)
    assert len(digest(mine_t(con, max_itemsets=7, max_rules=12, max_basket_size=3)).rules) == 12
    for name, limit in {"max_itemsets": 6, "max_rules": 11, "max_basket_size": 2}.items():
        with pytest.raises(LimitError, match=name):
            mine_t(con, **{name: limit})
    assert scratch_tables(con) == []


def test_too_many_candidates_are_refused_uncounted(con):
    store(con, list(itertools.combinations(range(30), 2)))
    with pytest.raises(LimitError, match="level 3 has more than 2,500 candidates"):
        mine_t(con, min_count=1, max_itemsets=500)


def test_a_refusal_names_the_segment(con):
    store(con, [[1, 2]] * 4 + [list(range(40))] * 2)
    with pytest.raises(LimitError, match="segment shop=2"):
        mine_t(con, by="basket // 2 AS shop")


def test_a_sure_explosion_is_refused_levels_ahead(con):
    store(con, [[item for item in range(40) if item != basket] for basket in range(40)])
    with pytest.raises(LimitError, match="level 4 shows"):
        mine_t(con, min_count=20, max_length=9)
    # 40 + 780 + 9,880 itemsets: looking ahead must never overstate.
    assert (
        digest(mine_t(con, min_count=20, max_length=3, max_itemsets=10_700, rules=False)).summary["itemsets"]
        == 10_700
    )
