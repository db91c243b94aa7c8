"""Spark SQL, on a SparkSession or through Spark Connect. The session's settings are never changed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import reduce
from typing import Any

from pyspark import StorageLevel
from pyspark.sql import types

from basketsql.declarations import EngineOptions
from basketsql.engines.spark import names as spark_names
from basketsql.engines.spark.schema import SparkSchema
from basketsql.engines.spark.session import Session, connect
from basketsql.errors import Error, InputError
from basketsql.workspace import (
    Column,
    Kind,
    Row,
    Server,
    Sql,
    Stored,
    plain_number,
)

_ROWS_OF_SMALL_TABLE = 20_000
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["string", "char", "varchar", "void"], "text"),
    **dict.fromkeys(["byte", "short", "integer", "long"], "integer"),
    **dict.fromkeys(["float", "double"], "float"),
    **dict.fromkeys(["timestamp", "timestamp_ntz"], "timestamp"),
    "decimal": "decimal",
    "boolean": "boolean",
    "date": "date",
    "array": "list",
}


def _column(name: str, type: Any) -> Column:
    kind = _KINDS.get(type.typeName(), "other")
    if isinstance(type, types.TimestampType):
        # A setting decides what plain TIMESTAMP means.
        return Column(name, Sql("timestamp_ltz"), kind, is_zoned=True)
    element = _column(name, type.elementType) if kind == "list" else None
    return Column(name, Sql(type.simpleString()), kind, element)


def _checkpoint(frame: Any) -> Any:
    """It cuts the lineage, so plans do not grow, and a lost block is an error rather than a recomputation
    that might number rows differently."""
    # The same partitions. A checkpoint can remember an order by a dropped column, and break its cache.
    piece = frame.coalesce(2**30).localCheckpoint(False, StorageLevel.MEMORY_AND_DISK_DESER)
    # Only a cache has a measured size. A checkpoint keeps its estimate, which each join multiplies until the
    # planner spends all its time on the arithmetic.
    return piece.cache()


def _release(frame: Any) -> None:
    """Free a checkpoint's blocks now. Through Connect that happens when the frame is forgotten."""
    frame.unpersist()
    if "connect" not in type(frame).__module__:
        frame._jdf.queryExecution().logical().rdd().unpersist(False)


class Spark(Server):
    dialect = spark_names.DIALECT
    has_snapshots = False

    def __init__(self, spark: Any, settings: EngineOptions, *, is_borrowed: bool = True) -> None:
        super().__init__()
        self._session = Session(spark)
        self._spark = spark
        self.is_borrowed = is_borrowed
        self._stays_open = is_borrowed
        self._pieces: dict[str, list[Any]] = {}
        self._may_cache = False
        for name in settings.given(*EngineOptions.declarations()):
            self.warnings.append(f"{name} is not used: on Spark it belongs to the session")

    @classmethod
    def open(cls, url: str, settings: EngineOptions) -> "Spark":
        spark = connect(url)
        try:
            return cls(spark, settings, is_borrowed=False)
        except BaseException:
            spark.stop()
            raise

    def describe(self, select: Sql) -> list[Column]:
        with self._session.working():
            return [_column(field.name, field.dataType) for field in self._spark.sql(select).schema]

    def fetch(self, select: Sql) -> list[Row]:
        rows = self._session.run(select)
        return [{name: plain_number(value) for name, value in row.asDict().items()} for row in rows]

    def json_lines(self, select: Sql) -> Iterator[str]:
        # For times inside a struct. The usual formats stop at milliseconds.
        time = "yyyy-MM-dd HH:mm:ss.SSSSSS"
        formats = f"map('timeZone', 'UTC', 'timestampFormat', '{time}x', 'timestampNTZFormat', '{time}')"
        with self._session.working():
            for (line,) in (
                self._spark.sql(select).selectExpr(f"to_json(struct(*), {formats})").toLocalIterator()
            ):
                yield line

    def relation(self, select: Sql) -> Any:
        with self._session.working():
            return self._spark.sql(select)

    def snapshot(self, select: Sql) -> Any:
        """The rows ride in the DataFrame's own plan, so they go when it does."""
        with self._session.working():
            frame = self._spark.sql(select)
            # Through Connect, Spark 4.0.0 silently keeps only the first of an Arrow table's chunks.
            copy = self._spark.createDataFrame(frame.toArrow().combine_chunks(), frame.schema)
        # A DataFrame cannot outlive its session. The server ends one that has long been idle.
        self._stays_open = True
        return copy

    @contextmanager
    def registered(self, name: Sql, table: Any) -> Iterator[None]:
        if not hasattr(table, "createOrReplaceTempView"):
            raise InputError(
                f"on Spark, source must be a table, a SELECT or a DataFrame, not {type(table).__name__}"
            )
        with self._session.working():
            table.createOrReplaceTempView(name)
        try:
            yield
        finally:
            # Not dropTempView on the frame itself, which would also uncache the caller's frame.
            self._spark.range(0).createOrReplaceTempView(name)
            self.drop_scratch(name)

    def _try_caching(self) -> None:
        try:
            with self._session.working():
                # The cache first, or its refusal would leave a checkpoint. No user has cached this range.
                trial = self._spark.range(-2, -1)
                _release(_checkpoint(trial.cache().unpersist()))
        except Error as error:
            raise InputError(
                f"mining needs cache and localCheckpoint, which this Spark refuses ({error}); use a cluster "
                f"that is not serverless, or the statement that sql writes"
            ) from None
        self._may_cache = True

    def create_scratch(self, name: Sql, select: Sql) -> int:
        if not self._may_cache:
            self._try_caching()
        self._pieces[name] = []
        return self.append_scratch(name, select)

    def append_scratch(self, name: Sql, select: Sql) -> int:
        pieces = self._pieces[name]
        with self._session.working():
            pieces.append(_checkpoint(self._spark.sql(select)))
            rows = int(pieces[-1].count())
            whole = reduce(lambda first, second: first.union(second), pieces)
            # In one partition, a table can be grouped and sorted with no shuffle, each of which is a job.
            is_small = len(pieces) == 1 and rows <= _ROWS_OF_SMALL_TABLE
            (whole.coalesce(1) if is_small else whole).createOrReplaceTempView(name)
        return rows

    def drop_scratch(self, name: Sql) -> None:
        with suppress(Error), self._session.working():
            self._spark.catalog.dropTempView(name)
            for piece in self._pieces.pop(name, ()):
                _release(piece)

    @contextmanager
    def transaction(self, writing_to: Sequence[str] = ()) -> Iterator[None]:
        yield

    def stored(self, container: Sequence[str]) -> list[Stored]:
        return spark_names.stored(self._session, container)

    def find(self, parts: Sequence[str]) -> Stored | None:
        # A catalogue may fail when asked for what cannot be a name, such as a whole SELECT.
        if not re.fullmatch(r"\w+", parts[-1], re.ASCII):
            return super().find(parts)
        found = spark_names.resolved(self._session, parts)
        # Even where Spark minds a name's letter case, we do not.
        minds_case = self._session.setting("spark.sql.caseSensitive") == "true"
        return super().find(parts) if minds_case and not found else found

    def destination(self, container: Sequence[str], names: Sequence[str] = ()) -> SparkSchema:
        schema = SparkSchema(self, self._session, spark_names.destination(self._session, container, names))
        schema.recover(names)
        return schema

    def close(self) -> None:
        if not self._stays_open:
            self._spark.stop()
