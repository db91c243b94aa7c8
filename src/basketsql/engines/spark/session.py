"""Runs statements on a SparkSession, whose settings are read but never changed."""

import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pyspark import errors
from pyspark.sql import SparkSession

from basketsql.errors import EngineError, InputError

_FAILURES: tuple[type[Exception], ...] = (errors.PySparkException, ConnectionError)
# pyspark-client has no Java side, and so no py4j.
with suppress(ImportError):
    from py4j.protocol import Py4JError

    _FAILURES += (Py4JError,)
_CAUSED_BY_INPUT = (
    errors.AnalysisException,
    errors.NumberFormatException,
    errors.ArithmeticException,
    errors.DateTimeException,
)
# These switch off parts of SQL that mining uses.
_NEEDED = {
    "spark.sql.crossJoin.enabled": "true",
    "spark.sql.groupByOrdinal": "true",
    "spark.sql.orderByOrdinal": "true",
    "spark.sql.parser.quotedRegexColumnNames": "false",
}


def connect(url: str) -> Any:
    from pyspark.sql.connect.client.retries import DefaultPolicy

    try:
        spark = SparkSession.builder.remote(url).create()
        # By default it would try for ten minutes.
        spark.client.set_retry_policies([DefaultPolicy(max_retries=3)])
        spark.sql("SELECT 1").collect()
    except (errors.PySparkException, ValueError):
        # Its message may quote the URL, with its token.
        address = re.split("[/;]", url.removeprefix("sc://"))[0].rpartition("@")[2]
        raise EngineError(f"Spark Connect does not answer at {address}") from None
    return spark


@contextmanager
def _translating() -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        lines = [
            line
            for line in str(error).splitlines()
            if line.strip() and not line.startswith("An error occurred")
        ]
        message = re.sub(r" SQLSTATE:.*", "", lines[0] if lines else type(error).__name__)
        raise (InputError if isinstance(error, _CAUSED_BY_INPUT) else EngineError)(message) from None


class Session:
    def __init__(self, spark: Any) -> None:
        if not hasattr(type(spark), "createDataFrame"):
            raise InputError(f"db must be a SparkSession, not {type(spark).__name__}")
        with _translating():
            version = spark.version
        if int(version.partition(".")[0]) < 4:
            raise InputError(f"basketsql needs Spark 4 or later, and this is {version}")
        self.spark = spark
        for name, needed in _NEEDED.items():
            if self.setting(name, needed) != needed:
                raise InputError(f"{name} must be {needed}, as it is by default")

    @contextmanager
    def working(self) -> Iterator[None]:
        """Spark's errors become ours, and Ctrl-C stops our jobs and no others."""
        tag = f"basketsql-{uuid.uuid4().hex}"
        with _translating():
            try:
                self.spark.addTag(tag)
                yield
            except KeyboardInterrupt:
                self.spark.interruptTag(tag)
                raise
            finally:
                with suppress(Exception):
                    self.spark.removeTag(tag)

    def run(self, statement: str) -> list[Any]:
        with self.working():
            return list(self.spark.sql(statement).collect())

    def setting(self, name: str, default: str = "") -> str:
        # A managed service may hide a setting, which then has its default.
        with suppress(InputError), _translating():
            return str(self.spark.conf.get(name, None) or default).strip().lower()
        return default
