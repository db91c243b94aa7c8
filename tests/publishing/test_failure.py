"""A bad night: whatever happens, last night's tables stay whole and the next run works."""

import itertools
import signal
import subprocess
from unittest.mock import patch

import duckdb
import pytest

import basketsql
from basketsql import EngineError
from basketsql.engines.duck.engine import DuckDB
from tests.helpers import COMMAND, digest, mine_t, scratch_tables, store

SUFFIXES = ["items", "itemsets", "rules", "rule_items", "pairs", "findings", "themes", "runs"]
BIG = "SELECT hash(range // 12) AS basket, hash(range) % 60 AS item FROM range({})"


def published(con):
    return [con.table(f"a_{suffix}").fetchall() for suffix in SUFFIXES]


@pytest.mark.slow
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
                mine_t(con, into="a", min_count=2, threads=1).close()
            break
        except (EngineError, KeyboardInterrupt):
            assert (published(con), con.sql("FROM duckdb_settings()").fetchall()) == before
            assert scratch_tables(con) == []
    assert fatal > 40
    assert len(con.table("a_runs")) == 2


@pytest.mark.parametrize(
    ("how", "when", "status"),
    [
        (signal.SIGINT, "-- apriori/5", 130),
        (signal.SIGTERM, "-- coding/", 130),
        (signal.SIGKILL, "-- apriori/5", -9),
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
