"""PostgreSQL, through psycopg 3."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import psycopg

from basketsql.declarations import EngineOptions
from basketsql.engines.postgres import columns as postgres_columns
from basketsql.engines.postgres import names as postgres_names
from basketsql.engines.postgres.parking import Parking
from basketsql.engines.postgres.schema import PostgresSchema
from basketsql.engines.postgres.session import ENCODING, PLAIN, Session, connect
from basketsql.errors import Error, InputError
from basketsql.workspace import Column, Row, Server, Sql, Stored, plain_number

# The planner takes every unnest for ten rows, and on such guesses only hash joins are safe.
_TUNING = {
    "work_mem": "256MB",
    "jit": "off",
    "enable_hashjoin": "on",
    "enable_nestloop": "off",
    "enable_mergejoin": "off",
}


@dataclass(frozen=True, repr=False)
class Relation:
    """A table, as Python's users get it."""

    _names: Callable[[], list[str]]
    _rows: Callable[[], list[tuple[Any, ...]]]

    @property
    def columns(self) -> list[str]:
        return self._names()

    def fetchall(self) -> list[tuple[Any, ...]]:
        return self._rows()

    def df(self) -> Any:
        import pandas

        return pandas.DataFrame(self.fetchall(), columns=self.columns)


class Postgres(Server):
    dialect = postgres_names.DIALECT

    def __init__(
        self, connection: "psycopg.Connection[Any]", settings: EngineOptions, *, is_borrowed: bool = True
    ) -> None:
        super().__init__()
        self._session = session = Session(connection)
        self.is_borrowed = is_borrowed
        # The caller's transaction probably sees each new commit, so a source must be copied to hold still.
        # It must also be copied if the user's SQL, such as day::text, needs their own settings.
        self.has_snapshots = session.is_plain and not session.in_transaction
        self.keeps_scratch = not session.is_pooled
        self._settings: Mapping[str, str] = PLAIN
        self._scratch: set[str] = set()
        self._parking = Parking(session)
        self._tuning = dict(_TUNING)
        if settings.memory_bytes:
            self._tuning["work_mem"] = f"{min(max(64, settings.memory_bytes // 8192), 2**31 - 1)}kB"
        if settings.threads:
            self._tuning["max_parallel_workers_per_gather"] = str(min(settings.threads - 1, 1024))
        if settings.temp_directory:
            self.warnings.append("temp_directory is not used: PostgreSQL spills where the server is set to")
        if not (is_borrowed or session.is_pooled):
            # It can be raised only before a session's first temporary table.
            session.run("SET temp_buffers = '256MB'")

    @classmethod
    def open(cls, url: str, settings: EngineOptions) -> "Postgres":
        connection = connect(url)
        try:
            return cls(connection, settings, is_borrowed=False)
        except BaseException:
            connection.close()
            raise

    def describe(self, select: Sql) -> list[Column]:
        with self._parking.restored(select, with_rows=False):
            return postgres_columns.describe(self._session, select)

    def _table(self, select: Sql) -> tuple[list[str], list[tuple[Any, ...]]]:
        with self._parking.restored(select):
            return self._session.table(select, {**self._settings, **PLAIN})

    def fetch(self, select: Sql) -> list[Row]:
        names, rows = self._table(select)
        return [dict(zip(names, map(plain_number, row), strict=True)) for row in rows]

    def json_lines(self, select: Sql) -> Iterator[str]:
        with self._parking.restored(select), self._session.block(PLAIN):
            for (line,) in self._session.cursor().stream(
                f"SELECT CAST(to_json(basketsql_row) AS TEXT) FROM (\n{select}\n) AS basketsql_row"
            ):
                yield line

    def relation(self, select: Sql) -> Relation:
        return Relation(lambda: [each.name for each in self.describe(select)], lambda: self._table(select)[1])

    def snapshot(self, select: Sql) -> Relation:
        names, rows = self._table(select)
        return Relation(names.copy, rows.copy)

    def _fill(self, name: Sql, statement: str) -> int:
        with self._parking.restored(statement):
            rows = self._session.run(statement, settings=self._settings)
        self._session.run(f"ANALYZE pg_temp.{name}")
        return rows

    def create_scratch(self, name: Sql, select: Sql) -> int:
        self._session.pin()
        self._scratch.add(name)
        return self._fill(name, f"CREATE TEMPORARY TABLE {name} AS\n{select}")

    def append_scratch(self, name: Sql, select: Sql) -> int:
        return self._fill(name, f"INSERT INTO pg_temp.{name}\n{select}")

    def _drop(self, name: str) -> None:
        with suppress(Error):
            self._session.run(f"DROP TABLE IF EXISTS pg_temp.{name}")
        self._scratch.discard(name)

    def drop_scratch(self, name: Sql) -> None:
        if not self._parking.forget(name):
            self._drop(name)

    @contextmanager
    def _using(self, settings: Mapping[str, str]) -> Iterator[None]:
        before, self._settings = self._settings, settings
        try:
            yield
        finally:
            self._settings = before

    @contextmanager
    def transaction(self, writing_to: Sequence[str] = ()) -> Iterator[None]:
        session = self._session
        session.pin()
        if not writing_to:
            with session.block(ENCODING, "REPEATABLE READ"):
                yield
            return
        # Jobs take turns, and each then sees what the one before it published.
        with session.block(ENCODING, "READ COMMITTED"):
            turn = f"basketsql {writing_to[-1].lower()}"
            session.run("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", turn)
            session.is_publishing = True
            try:
                yield
            finally:
                session.is_publishing = False

    @contextmanager
    def tuned(self) -> Iterator[None]:
        with self._using(PLAIN | self._tuning):
            yield

    @contextmanager
    def as_the_user(self) -> Iterator[None]:
        with self._using(ENCODING):
            yield

    def spelled(self, texts: Sequence[str], column: Column) -> list[str]:
        if column.kind == "text" or column.is_number or not texts:
            return list(texts)
        cast = f"SELECT CAST(CAST(given AS {column.type}) AS TEXT) FROM unnest(%s::text[]) AS given"
        try:
            return [text for (text,) in self._session.rows(cast, list(texts))]
        except InputError:
            # There is no TRY_CAST, so each is tried alone. One that is no value may still be a label.
            return [self.spelled([text], column)[0] for text in texts] if len(texts) > 1 else list(texts)

    def stored(self, container: Sequence[str]) -> list[Stored]:
        return postgres_names.stored(self._session, container)

    def destination(self, container: Sequence[str], names: Sequence[str] = ()) -> PostgresSchema:
        return PostgresSchema(
            self, self._session, postgres_names.destination(self._session, container, names)
        )

    def release(self, *, failed: bool) -> None:
        if not self._session.is_pooled:
            return
        try:
            for name in () if failed else self._scratch:
                self._parking.park(name)
        finally:
            for name in list(self._scratch):
                self._drop(name)
            self._session.unpin()

    def close(self) -> None:
        self.release(failed=True)
        if not self.is_borrowed:
            self._session.connection.close()
