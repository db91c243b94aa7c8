import os
from unittest.mock import patch

import pytest
from pyspark.errors import PySparkException

import basketsql
from basketsql import EngineError, InputError
from basketsql.engines.base import Planned
from basketsql.engines.spark.engine import Spark
from basketsql.engines.spark.session import Session
from basketsql.options.common import EngineOptions
from basketsql.runs.workspace import Table
from basketsql.sqlgen.fragments import Sql
from basketsql.sqlgen.templates import render
from tests.engines.conftest import baskets_table
from tests.engines.servers import free_port
from tests.helpers import cli, digest, records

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
    suffixes = Sql("(SELECT 1 AS head, 0 AS doublings, array(id) AS tail FROM range(6000))")
    numbered = render(
        Spark.dialect,
        "bitmaps/numbering.sorted_head_positions",
        suffixes=suffixes,
        baskets=baskets,
        has_ids=False,
    )
    assert spark.run(
        f"SELECT count(DISTINCT position), count(DISTINCT position DIV 504 % 3), max(position) < 8000 FROM ({numbered})"
    ) == [(6000, 3, True)]


def test_a_failure_while_switching_leaves_the_old_tables(spark):
    table = spark.load(baskets_table(["pq", "pq", "p"]))
    basketsql.mine(table, db=spark.db, **SMALL, into="night.a").close()
    real = Session.run

    def failing(self, statement):
        if statement.startswith("INSERT"):
            raise EngineError("the disk is full")
        return real(self, statement)

    with patch.object(Session, "run", failing), pytest.raises(EngineError):
        basketsql.mine(table, db=spark.db, **SMALL, into="night.a", min_count=3)
    assert (
        len(spark.run("SELECT * FROM night.a_items")),
        len(spark.run("SHOW TABLES IN night")),
        spark.scratch(),
    ) == (2, 9, [])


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


@pytest.fixture
def unmined():
    with patch.object(Spark, "append_scratch", side_effect=AssertionError("it read the source")):
        yield


def refusing(start):
    """Spark as a catalogue that lacks one statement."""
    real = Session.run

    def run(self, statement):
        if start in statement:
            raise EngineError("not supported here")
        return real(self, statement)

    return patch.object(Session, "run", run)


def test_a_rerun_keeps_notes_and_leaves_what_was_shown(spark, connect_port, configure):
    table = spark.load(baskets_table(["pq", "pq", "p"]))
    given = {"db": spark.db, **SMALL, "into": f"noted.{table}"}
    with refusing("PURGE"):
        basketsql.mine(table, **given, measures="jaccard").close()
    items, rules, runs = (f"noted.{table}_{suffix}" for suffix in ("items", "rules", "runs"))
    comment = "Made by basketsql, format 1. Holds items. Ben's"
    for statement in (
        f"ALTER TABLE {items} SET TBLPROPERTIES ('team' = 'Ben\\'s')",
        f"ALTER TABLE {items} ALTER COLUMN label COMMENT 'a\\\\b'",
        f'COMMENT ON TABLE {items} IS "{comment}"',
        f"ALTER TABLE {rules} ALTER COLUMN jaccard COMMENT 'ours'",
        f"ALTER TABLE {runs} ADD COLUMN note STRING",
    ):
        spark.run(statement)
    # PySpark marks the whole process as a client of Connect, which later tests must not inherit.
    with patch.dict(os.environ):
        shown = [
            basketsql.show(given["into"], db=db, show="items")
            for db in (spark.db, f"sc://127.0.0.1:{connect_port}")
        ]
    with pytest.raises(InputError, match=r"column jaccard .* a comment"):
        basketsql.mine(table, **given)
    configure(
        {"parser.escapedStringLiterals": "true", "defaultColumn.useNullsForMissingDefaultValues": "false"}
    )
    basketsql.mine(table, **given, measures="jaccard", min_count=3).close()
    assert [[row["item"] for row in records(each)] for each in shown] == [["p", "q"]] * 2
    shown[1].sparkSession.stop()
    assert spark.run(f"SELECT item FROM {items}") == [("p",)]
    assert spark.run(f"SHOW TBLPROPERTIES {items}") == [("team", "Ben's")]
    assert spark.db.table(items).schema["label"].metadata["comment"] == "a\\b"
    assert spark.db.catalog.getTable(items).description == comment
    assert spark.run(f"SELECT note FROM {runs}") == [(None,)] * 2
    assert (len(spark.run("SHOW TABLES IN noted")), spark.scratch()) == (9, [])


def test_a_name_means_what_spark_means_by_it(spark, configure, unmined):
    configure(
        {
            "catalog.lake": "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog",
            "catalog.lake.url": "jdbc:derby:memory:lake;create=true",
            "catalog.lake.driver": "org.apache.derby.jdbc.EmbeddedDriver",
        }
    )
    for statement in (
        "CREATE GLOBAL TEMP VIEW G AS SELECT 1 AS in_view",
        "CREATE SCHEMA lake.RAW",
        "CREATE TABLE lake.RAW.S (in_lake INT)",
        "CREATE SCHEMA RAW",
        "CREATE TABLE RAW.S (at_home INT)",
    ):
        spark.run(statement)

    def columns(name):
        with pytest.raises(InputError, match="item is required") as refusal:
            basketsql.mine(name, db=spark.db)
        return str(refusal.value).partition("The columns are ")[2].partition(";")[0]

    assert [columns(name) for name in ("global_temp.G", "lake.RAW.S", "RAW.S")] == [
        "in_view",
        "in_lake",
        "at_home",
    ]
    spark.run("USE lake.RAW")
    try:
        assert [columns(name) for name in ("S", "RAW.S", "spark_catalog.RAW.S")] == [
            "in_lake",
            "in_lake",
            "at_home",
        ]
        # Derby has no lists.
        with pytest.raises(InputError, match=r"must create a table .* in lake\.RAW"):
            basketsql.mine("S", db=spark.db, **SMALL, into="x")
    finally:
        spark.run("USE spark_catalog.default")


def test_a_catalogue_that_cannot_rename_is_refused_at_once(spark, unmined):
    with refusing("RENAME"), pytest.raises(InputError, match=r"must rename a table .*not supported here"):
        basketsql.mine("SELECT 1 AS basket, 1 AS item", db=spark.db, **SMALL, into="fixed.a")
    assert not spark.db.catalog.databaseExists("fixed")


def test_a_spark_that_is_old_or_cannot_cache_is_refused_at_once(spark, unmined):
    forbidden = PySparkException("PERSIST TABLE is not supported on serverless compute")
    for change, message in [
        (patch.object(spark.db, "version", "3.5.1"), "Spark 4 or later, and this is 3.5.1"),
        (patch.object(type(spark.db.range(1)), "cache", side_effect=forbidden), "mining needs cache"),
    ]:
        with change, pytest.raises(InputError, match=message):
            basketsql.mine("SELECT 1 AS basket, 1 AS item", db=spark.db, **SMALL)


def test_times_are_not_published_to_the_millisecond(spark, configure):
    configure({"parquet.outputTimestampType": "TIMESTAMP_MILLIS"})
    engine = Spark(spark.db, EngineOptions())
    planned = [Planned(each.name, each.type) for each in engine.describe("SELECT now() AS item")]
    with pytest.raises(InputError, match="microseconds"):
        engine.check_publishing(["spark_catalog", "default"], {"a_items": planned}, [])
