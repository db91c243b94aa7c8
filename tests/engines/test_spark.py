import os
import re
import subprocess
import sys
from unittest.mock import patch

import pytest
from pyspark.errors import PySparkException

import basketsql
from basketsql import EngineError, InputError
from basketsql.declarations.common_options import EngineOptions
from basketsql.engines.spark.engine import Spark
from basketsql.engines.spark.session import Session
from basketsql.workspace.fragments import Sql
from basketsql.workspace.schema import Appended, Comments, Planned
from basketsql.workspace.steps import Table
from basketsql.workspace.templates import Renderer
from tests.engines.servers import free_port
from tests.helpers import baskets_table, cli, digest, records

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
    numbered = Renderer(Spark.dialect).render(
        "bitmaps/numbering.sorted_head_positions", suffixes=suffixes, baskets=baskets, has_ids=False
    )
    assert spark.run(
        f"SELECT count(DISTINCT position), count(DISTINCT position DIV 504 % 3), max(position) < 8000 FROM ({numbered})"
    ) == [(6000, 3, True)]


def failing_at(renames, *, for_good):
    """Spark, if its answer to a rename is lost. `for_good` is a killed driver, which can undo nothing."""
    real, left = Session.run, [renames]

    def run(self, statement):
        if for_good and left[0] <= 0:
            raise EngineError("lost")
        rows = real(self, statement)
        if "RENAME" in statement and "basketsql_trial" not in statement:
            left[0] -= 1
            if left[0] == 0:
                raise EngineError("lost")
        return rows

    return patch.object(Session, "run", run)


@pytest.mark.parametrize("for_good", [False, True])
def test_a_switch_that_stops_anywhere_never_leaves_tables_of_two_runs(spark, for_good):
    name = f"stopped_{for_good}".lower()
    schema = Spark(spark.db, EngineOptions()).destination(["spark_catalog", name])
    tables = ["a_items", "a_runs"]

    def publish(night):
        select = f"SELECT {night} AS night"
        schema.publish(
            {"a_items": select},
            {"a_runs": Appended(select)},
            dict.fromkeys(tables, Comments("Ours.", {"night": "Its number."})),
        )

    def nights():
        there = [table for _, table, _ in spark.run(f"SHOW TABLES IN {name}") if table in tables]
        return [spark.run(f"SELECT max(night) FROM {name}.{table}")[0][0] for table in there]

    publish(0)
    for renames in range(1, 5):
        with failing_at(renames, for_good=for_good), pytest.raises(EngineError):
            publish(renames)
        if for_good:
            assert len(set(nights())) <= 1
            # As a run of another command would, which has other tables.
            schema.recover(["a_related", "a_runs"])
        # The fourth rename is the last.
        assert nights() == [4 if for_good and renames == 4 else 0] * 2
        assert for_good or len(spark.run(f"SHOW TABLES IN {name}")) == 2


def test_grants_are_copied_before_the_switch(spark):
    """Spark's own catalogue has no grants, so this answers as Databricks does."""
    schema = Spark(spark.db, EngineOptions()).destination(["spark_catalog", "granting"])
    tables = ({"a_items": "SELECT 1 AS item"}, {}, {"a_items": Comments("Ours.", {"item": "The item."})})
    schema.publish(*tables)
    real, granted = Session.run, []

    def run(self, statement):
        if statement.startswith("SHOW GRANTS") and statement.endswith("`a_items`"):
            return [("shop staff", "SELECT", "TABLE", "x"), ("etl", "MODIFY", "SCHEMA", "x")]
        if statement.startswith("GRANT"):
            granted.append(re.sub(r"`spark_catalog.*_items_new_\w*`", "new", statement))
            return []
        return real(self, statement)

    with patch.object(Session, "run", run):
        schema.publish(*tables)
    assert granted == ["GRANT SELECT ON TABLE new TO `shop staff`"]


@pytest.mark.parametrize("heading", ["Row Filter", "# Column Masks"])
def test_a_filtered_table_is_not_replaced(spark, heading):
    table, real = spark.load(baskets_table(["p"])), Session.run

    def run(self, statement):
        return real(self, statement) + [(heading, "", "")] * statement.startswith("DESCRIBE")

    engine = Spark(spark.db, EngineOptions())
    with patch.object(Session, "run", run), pytest.raises(InputError, match="row filter or a column mask"):
        engine.destination(["spark_catalog", "default"]).check({table: []}, [])


@pytest.mark.floor
def test_publishing_again_and_showing_while_a_frame_is_cached(spark):
    frame = spark.db.createDataFrame(baskets_table(["pq", "pq", "p"])).cache()
    for min_count in (1, 3):
        basketsql.mine(frame, **SMALL, min_count=min_count, findings=False, into="cached").close()
    assert [row["item"] for row in records(basketsql.show("cached", db=spark.db, show="items"))] == ["p"]
    frame.unpersist(blocking=True)


@pytest.mark.floor
def test_a_client_with_no_java_side(spark, connect_port):
    """`make test-floors` gives it a real pyspark-client. Otherwise only the import of py4j is hidden."""
    table = spark.load(baskets_table(["pq", "pq", "p"]))
    if python := os.environ.get("BASKETSQL_SPARK_CLIENT"):
        command = [python, "-m", "basketsql"]
    else:
        hidden = "import sys, pyspark.sql.connect.session; sys.modules['py4j.protocol'] = None"
        command = [sys.executable, "-c", f"{hidden}; from basketsql.cli import main; main()"]
    flags = f"--db sc://127.0.0.1:{connect_port} --basket basket --item item --max-length 1 --no-rules"
    done = subprocess.run([*command, "mine", table, *flags.split()], capture_output=True, text=True)
    assert (done.returncode, "3 baskets" in done.stdout + done.stderr) == (0, True), done.stderr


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


@pytest.mark.floor
def test_a_copy_through_connect_has_the_rows_of_every_partition(spark, connect_port):
    with patch.dict(os.environ):
        engine = Spark.open(f"sc://127.0.0.1:{connect_port}", EngineOptions())
    copy = engine.snapshot("SELECT id FROM range(0, 30000, 1, 3)")
    assert [row.id for row in copy.collect()] == list(range(30_000))
    copy.sparkSession.stop()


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
    assert (len(spark.run("SHOW TABLES IN noted")), spark.scratch()) == (10, [])


@pytest.mark.floor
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
        with pytest.raises(InputError, match="there is no column 'zzz'") as refusal:
            basketsql.mine(name, db=spark.db, basket="zzz", item="zzz")
        return str(refusal.value).partition("nearest: ")[2]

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
    before = set(spark.db.sparkContext._jsc.getPersistentRDDs())
    forbidden = PySparkException("PERSIST TABLE is not supported on serverless compute")
    for change, message in [
        (patch.object(spark.db, "version", "3.5.1"), "Spark 4 or later, and this is 3.5.1"),
        (patch.object(type(spark.db.range(1)), "cache", side_effect=forbidden), "mining needs cache"),
    ]:
        with change, pytest.raises(InputError, match=message):
            basketsql.mine("SELECT 1 AS basket, 1 AS item", db=spark.db, **SMALL)
    assert set(spark.db.sparkContext._jsc.getPersistentRDDs()) <= before


def test_times_are_not_published_to_the_millisecond(spark, configure):
    configure({"parquet.outputTimestampType": "TIMESTAMP_MILLIS"})
    engine = Spark(spark.db, EngineOptions())
    planned = [Planned(each.name, each.type) for each in engine.describe("SELECT now() AS item")]
    with pytest.raises(InputError, match="microseconds"):
        engine.destination(["spark_catalog", "default"]).check({"a_items": planned}, [])
