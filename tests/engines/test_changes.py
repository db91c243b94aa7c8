"""`compare` on PostgreSQL, and the history through a failure on Spark."""

from unittest.mock import patch

import pytest

import basketsql
from basketsql import EngineError, InputError
from basketsql.engines.spark.schema import SparkSchema
from basketsql.screens.leading import lead
from basketsql.screens.screen import first_screen
from tests.commands.compare.checks import LONG
from tests.helpers import baskets_table


def test_the_first_screen_of_compare_and_a_partial_load(postgres):
    server = postgres
    baskets = ["pq", "rs", "st", "rt"] * 40 + ["pq"] * 2 + ["rs", "st", "rt"] * 60
    server.store("weeks", baskets_table(baskets))
    given = {"db": server.db, **LONG, "before": "basket < 160", "after": "basket >= 160", "into": "nights.b"}
    with basketsql.compare("weeks", **given) as result, result.reading() as reader:
        assert first_screen(lead(reader), 5).rows[0][:4] == ["p => q", "shrank", "40", "2"]
    server.run("DROP TABLE weeks")
    server.store("weeks", baskets_table(baskets[:170]))
    with pytest.raises(InputError, match="baskets_after fell by 95%"):
        basketsql.compare("weeks", **given)


def test_on_spark_a_failed_or_killed_night_keeps_the_history(spark):
    table = spark.load(baskets_table(["pq", "rs", "st", "rt"] * 40))

    def night():
        basketsql.mine(table, db=spark.db, **LONG, into="nights.c", max_length=2).close()
        return len(spark.run("SELECT * FROM nights.c_history"))

    assert night() == 1
    # As a driver leaves it when it is killed between two renames.
    spark.run("ALTER TABLE nights.c_history RENAME TO nights.c_history_old_basketsql_0123abcd")
    spark.run("ALTER TABLE nights.c_rules RENAME TO nights.c_rules_old_20260101")
    with patch.object(SparkSchema, "insert", side_effect=EngineError("lost")), pytest.raises(EngineError):
        night()
    assert len(spark.run("SELECT * FROM nights.c_history")) == 1
    assert spark.run("SELECT * FROM nights.c_rules_old_20260101")
