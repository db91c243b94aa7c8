from unittest.mock import patch

import pytest

import basketsql
from basketsql import EngineError
from basketsql.engines.spark import Spark
from basketsql.sqlgen.fragments import Sql
from basketsql.sqlgen.templates import render
from basketsql.workspace import Table
from tests.engines.conftest import baskets_table
from tests.engines.servers import free_port
from tests.helpers import cli, digest

SMALL = {"basket": "basket", "item": "item", "max_length": 1, "rules": False}


def test_a_data_frame_brings_its_session_which_stays_as_it_was(spark):
    frame = spark.db.createDataFrame(baskets_table(["pq", "pq", "p"])).cache()
    before = spark.run("SET")
    assert digest(basketsql.mine(frame, **SMALL)).itemsets == {"p": 3, "q": 2}
    assert (spark.run("SET"), frame.storageLevel.useMemory) == (before, True)
    frame.unpersist(blocking=True)
    assert spark.scratch() == []


def test_no_task_numbers_all_of_a_popular_items_baskets(spark):
    baskets = Table("many")
    baskets.rows = 250_000
    suffixes = Sql("(SELECT 1 AS head, 0 AS power, array(id) AS tail FROM range(6000))")
    numbered = render(
        Spark.dialect, "levels/head_positions", suffixes=suffixes, baskets=baskets, has_ids=False
    )
    assert spark.run(
        f"SELECT count(DISTINCT position), count(DISTINCT position DIV 504 % 3), max(position) < 8000 FROM ({numbered})"
    ) == [(6000, 3, True)]


def test_a_failure_while_switching_leaves_the_old_tables(spark):
    table = spark.load(baskets_table(["pq", "pq", "p"]))
    basketsql.mine(table, db=spark.db, **SMALL, into="night.a").close()
    real = Spark._run

    def failing(self, statement):
        if statement.startswith("INSERT"):
            raise EngineError("the disk is full")
        return real(self, statement)

    with patch.object(Spark, "_run", failing), pytest.raises(EngineError):
        basketsql.mine(table, db=spark.db, **SMALL, into="night.a", min_count=3)
    assert (
        len(spark.run("SELECT * FROM night.a_items")),
        len(spark.run("SHOW TABLES IN night")),
        spark.scratch(),
    ) == (2, 6, [])


def test_spark_connect_from_the_command_line(spark, connect_port):
    table = spark.load(baskets_table(["pq", "pq", "p"]))
    done = cli(
        "mine",
        table,
        "--db",
        f"sc://127.0.0.1:{connect_port}",
        "--basket",
        "basket",
        "--item",
        "item",
        "--max-length",
        "2",
    )
    assert "q => p" in done.stdout, done.stderr
    refused = cli("mine", table, "--db", f"sc://127.0.0.1:{free_port()}/;user_id=hush")
    assert (refused.returncode, "hush" in refused.stderr, refused.stderr.count("\n")) == (4, False, 1)
