"""The commands on a Spark with two executors, each in a process of its own.

A process can hold only one Spark, so make test-executors runs this file by itself.
"""

import pytest

from tests.commands.classify.test_learning import (
    test_the_list_is_cbas_and_each_prediction_is_its_first_matching_rule as check_classifier,
)
from tests.commands.cluster import checks as clustering
from tests.commands.recommend.checks import check_same_as_duckdb
from tests.commands.sequences.test_sequences import check_against_brute_force
from tests.engines.servers import spark_session


@pytest.fixture(scope="module")
def session():
    quick = {"spark.sql.codegen.wholeStage": "false", "spark.sql.adaptive.enabled": "false"}
    with spark_session("local-cluster[2,1,1024]", **quick) as spark:
        yield spark


def test_sequences(spark):
    check_against_brute_force(spark, 3)


def test_recommend(spark, duck):
    check_same_as_duckdb(spark, duck)


def test_cluster(spark, duck):
    clustering.check_same_as_duckdb(spark, duck)


def test_classify_and_predict(spark):
    check_classifier(spark, 2)
