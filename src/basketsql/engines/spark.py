"""Spark SQL, on a SparkSession or through Spark Connect. The session's settings are never changed."""

import re
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import reduce
from typing import Any

from py4j.protocol import Py4JError
from pyspark import StorageLevel, errors
from pyspark.sql import SparkSession, types

from basketsql.engines.base import Column, Kind, Row, Server, Stored, plain_number
from basketsql.errors import EngineError, Error, InputError
from basketsql.options.common import EngineOptions
from basketsql.sqlgen.fragments import Dialect, Sql

_KINDS: list[tuple[Any, Kind]] = [
    ((types.StringType, types.CharType, types.VarcharType, types.NullType), "text"),
    (types.IntegralType, "integer"),
    (types.DecimalType, "decimal"),
    (types.FractionalType, "float"),
    (types.BooleanType, "boolean"),
    (types.DateType, "date"),
    ((types.TimestampType, types.TimestampNTZType), "timestamp"),
    (types.ArrayType, "list"),
]
_CAUSED_BY_INPUT = (
    errors.AnalysisException,
    errors.NumberFormatException,
    errors.ArithmeticException,
    errors.DateTimeException,
)


def _column(name: str, type: Any) -> Column:
    kind: Kind = next((kind for classes, kind in _KINDS if isinstance(type, classes)), "other")
    return Column(
        name, Sql(type.simpleString()), kind, _column(name, type.elementType) if kind == "list" else None
    )


def _unordered(frame: Any) -> Any:
    """The same partitions. A checkpoint can remember an order by a dropped column, and break its cache."""
    return frame.coalesce(2**30)


def _release(frame: Any) -> None:
    """Free a checkpoint's blocks now. Through Connect that happens when the frame is forgotten."""
    frame.unpersist()
    if "connect" not in type(frame).__module__:
        frame._jdf.queryExecution().logical().rdd().unpersist(False)


class Spark(Server):
    dialect = Dialect("spark")
    has_snapshots = False

    def __init__(self, session: Any, settings: EngineOptions, *, is_borrowed: bool = True) -> None:
        super().__init__()
        self._session = session
        self.is_borrowed = is_borrowed
        self._pieces: dict[str, list[Any]] = {}
        for name in settings.given(*EngineOptions.declarations()):
            self.warnings.append(f"{name} is not used: on Spark it belongs to the session")

    @classmethod
    def open(cls, url: str, settings: EngineOptions) -> "Spark":
        from pyspark.sql.connect.client.retries import DefaultPolicy

        try:
            session = SparkSession.builder.remote(url).create()
            # By default it would try for ten minutes.
            session.client.set_retry_policies([DefaultPolicy(max_retries=3)])
            session.sql("SELECT 1").collect()
        except (errors.PySparkException, ValueError):
            # Its message may quote the URL, with its token.
            raise EngineError(
                f"Spark Connect does not answer at {re.split('[/;]', url.removeprefix('sc://'))[0].rpartition('@')[2]}"
            ) from None
        return cls(session, settings, is_borrowed=False)

    @contextmanager
    def _translating(self) -> Iterator[None]:
        tag = f"basketsql-{uuid.uuid4().hex}"
        try:
            self._session.addTag(tag)
            yield
        except KeyboardInterrupt:
            self._session.interruptTag(tag)
            raise
        except (errors.PySparkException, Py4JError, ConnectionError) as error:
            lines = [
                line
                for line in str(error).splitlines()
                if line.strip() and not line.startswith("An error occurred")
            ]
            message = re.sub(r" SQLSTATE:.*", "", lines[0] if lines else type(error).__name__)
            raise (InputError if isinstance(error, _CAUSED_BY_INPUT) else EngineError)(message) from None
        finally:
            with suppress(Exception):
                self._session.removeTag(tag)

    def _run(self, statement: str) -> list[Any]:
        with self._translating():
            return list(self._session.sql(statement).collect())

    def describe(self, select: Sql) -> list[Column]:
        with self._translating():
            return [_column(field.name, field.dataType) for field in self._session.sql(select).schema]

    def fetch(self, select: Sql) -> list[Row]:
        return [
            {name: plain_number(value) for name, value in row.asDict().items()} for row in self._run(select)
        ]

    def json_lines(self, select: Sql) -> Iterator[str]:
        with self._translating():
            for (line,) in self._session.sql(select).selectExpr("to_json(struct(*))").toLocalIterator():
                yield line

    def relation(self, select: Sql) -> Any:
        with self._translating():
            return self._session.sql(select)

    @contextmanager
    def registered(self, name: Sql, table: Any) -> Iterator[None]:
        if not hasattr(table, "createOrReplaceTempView"):
            raise InputError(
                f"on Spark, source must be a table, a SELECT or a DataFrame, not {type(table).__name__}"
            )
        with self._translating():
            table.createOrReplaceTempView(name)
        try:
            yield
        finally:
            # Not dropTempView on the frame itself, which would also uncache the caller's frame.
            self._session.range(0).createOrReplaceTempView(name)
            self.drop_scratch(name)

    def create_scratch(self, name: Sql, select: Sql) -> int:
        self._pieces[name] = []
        return self.append_scratch(name, select)

    def append_scratch(self, name: Sql, select: Sql) -> int:
        with self._translating():
            # A checkpoint cuts the lineage, so plans do not grow, and a lost block is an error rather than
            # a recomputation that might number rows differently.
            piece = _unordered(self._session.sql(select)).localCheckpoint(False, StorageLevel.DISK_ONLY)
            self._pieces[name].append(piece)
            # Only a cache has a measured size. A checkpoint keeps its estimate, which each join multiplies
            # until the planner spends all its time on the arithmetic.
            rows = int(piece.cache().count())
            reduce(lambda first, second: first.union(second), self._pieces[name]).createOrReplaceTempView(
                name
            )
        return rows

    def drop_scratch(self, name: Sql) -> None:
        with suppress(Error), self._translating():
            self._session.catalog.dropTempView(name)
            for piece in self._pieces.pop(name, ()):
                _release(piece)

    @contextmanager
    def transaction(self, writing_to: Sequence[str] = ()) -> Iterator[None]:
        yield

    def stored(self, container: Sequence[str]) -> list[Stored]:
        with self._translating():
            catalog = self._session.catalog
            schema = list(container) or [catalog.currentDatabase()]
            quoted = self.dialect.identifier(*schema)
            tables = catalog.listTables(quoted) if catalog.databaseExists(quoted) else []
        return [
            Stored(
                each.name,
                self.dialect.identifier(*([] if each.isTemporary else schema), each.name),
                each.tableType in ("MANAGED", "EXTERNAL"),
                each.description,
            )
            for each in sorted(tables, key=lambda each: not each.isTemporary)
            if not (each.isTemporary and container)
        ]

    def destination(self, container: Sequence[str], names: Sequence[str] = ()) -> list[str]:
        for name in (*container, *names):
            if not re.fullmatch(r"\w+", name, re.ASCII):
                raise InputError(
                    f"into: a Spark table's name has only letters, digits and _, unlike {name!r}"
                )
        with self._translating():
            return list(container) or [self._session.catalog.currentDatabase()]

    def publish(
        self,
        schema: Sequence[str],
        replace: Mapping[str, Sql],
        append: Mapping[str, Sql],
        comments: Mapping[str, str],
    ) -> None:
        """With no transactions, every table is built before any is switched, and appending comes last."""

        def table(name: str, ending: str = "") -> Sql:
            return self.dialect.identifier(*schema, name + ending)

        def rename(before: str, after: str) -> None:
            # The new name must not repeat the catalogue.
            renamed = self.dialect.identifier(*(schema[1:] or schema), after)
            self._run(f"ALTER TABLE {table(before)} RENAME TO {renamed}")

        new, old = (f"_{state}_{uuid.uuid4().hex[:8]}" for state in ("new", "old"))
        self._run(f"CREATE SCHEMA IF NOT EXISTS {self.dialect.identifier(*schema)}")
        existing = {each.name.lower() for each in self.stored(schema)}
        built = {
            **replace,
            **{name: select for name, select in append.items() if name.lower() not in existing},
        }
        renames: list[tuple[str, str]] = []
        try:
            for name, select in built.items():
                comment = self.dialect.literal(comments[name])
                self._run(f"CREATE TABLE {table(name, new)} COMMENT {comment} AS\n{select}")
            for name in built:
                steps = [(name, name + old)] * (name.lower() in existing) + [(name + new, name)]
                for before, after in steps:
                    rename(before, after)
                    renames.append((before, after))
            for name in append.keys() - built.keys():
                self._run(f"INSERT INTO {table(name)}\n{append[name]}")
        except BaseException:
            # If undoing fails too, last night's tables are left under their _old_ names.
            for before, after in reversed(renames):
                rename(after, before)
            for name in built:
                self._run(f"DROP TABLE IF EXISTS {table(name, new)}")
            raise
        for name in built:
            self._run(f"DROP TABLE IF EXISTS {table(name, old)}")

    def close(self) -> None:
        if not self.is_borrowed:
            self._session.stop()
