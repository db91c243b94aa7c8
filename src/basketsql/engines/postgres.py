"""PostgreSQL, through psycopg 3."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import psycopg
from psycopg.pq import TransactionStatus
from psycopg.rows import tuple_row

from basketsql.engines import postgres_tables
from basketsql.engines.base import Column, Kind, Row, Server, Stored, plain_number
from basketsql.errors import EngineError, Error, InputError
from basketsql.options.common import EngineOptions
from basketsql.sqlgen.fragments import Dialect, Sql

_LONGEST_NAME = 63
_NUMBERS: dict[str, Kind] = {"numeric": "decimal", "real": "float", "double": "float", "money": "other"}
_CATEGORIES: dict[str, Kind] = {"S": "text", "E": "text", "X": "text", "B": "boolean", "A": "list"}
# The planner takes every unnest for ten rows, and on such guesses only hash joins are safe.
_TUNING = {"work_mem": "256MB", "jit": "off", "enable_nestloop": "off", "enable_mergejoin": "off"}
# Values become text in labels and rule_id, which must not follow a session's taste.
_SPELLING = {"DateStyle": "ISO", "IntervalStyle": "postgres", "extra_float_digits": "1"}
_ADVICE = {
    "54011": "dropped columns count too, so drop the published tables and run again",
    "25006": "mining needs temporary tables, so a session that may write",
}
# Types from 16384 on are a user's or an extension's. Drivers cannot read their arrays, so they are text.
_TYPES = """
    SELECT format_type(own.oid, modifier),
        CASE WHEN own.oid < 16384 OR own.typcategory = 'A' THEN own.typcategory ELSE 'S' END,
        format_type(inner_type.oid, modifier),
        CASE WHEN inner_type.oid < 16384 THEN inner_type.typcategory ELSE 'S' END
    FROM unnest(%s::oid[], %s::int[]) WITH ORDINALITY AS given (id, modifier, place)
    JOIN pg_type AS own ON own.oid = id
    LEFT JOIN pg_type AS element ON element.oid = own.typelem
    LEFT JOIN pg_type AS inner_type ON inner_type.oid = coalesce(nullif(element.typbasetype, 0), element.oid)
    ORDER BY place
"""
_RELATIONS = """
    SELECT nspname, relname, relkind IN ('r', 'p', 'm'), obj_description(pg_class.oid, 'pg_class')
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'm', 'v', 'f') AND nspname = ANY (%s) AND nspname <> 'pg_catalog'
"""


def _kind(type: str, category: str) -> Kind:
    if category == "N":
        return _NUMBERS.get(re.split(r"\W", type)[0], "integer")
    if category == "D":
        return "date" if type == "date" else "timestamp" if type.startswith("timestamp") else "other"
    return _CATEGORIES.get(category, "other")


def _translated(error: psycopg.Error) -> Error:
    parts = [
        error.diag.message_primary or str(error),
        error.diag.message_detail,
        _ADVICE.get(error.sqlstate or ""),
    ]
    message = re.sub(r"\s+", " ", "; ".join(filter(None, parts))).strip()
    # Bad data, syntax, names or rights; and a view that depends on a column that is to go.
    is_input = (error.sqlstate or "")[:2] in ("0A", "21", "22", "25", "2B", "3F", "42", "P0")
    return InputError(message) if is_input else EngineError(message)


@dataclass(frozen=True)
class Relation:
    """A SELECT that is run when it is read."""

    _engine: "Postgres"
    _select: Sql

    @property
    def columns(self) -> list[str]:
        return [column.name for column in self._engine.describe(self._select)]

    def fetchall(self) -> list[tuple[Any, ...]]:
        try:
            return self._engine.run(self._select).fetchall()
        except psycopg.DataError as error:
            raise _translated(error) from None

    def df(self) -> Any:
        import pandas

        return pandas.DataFrame(self.fetchall(), columns=self.columns)


class Postgres(Server):
    dialect = Dialect("postgres")

    def __init__(
        self, connection: "psycopg.Connection[Any]", settings: EngineOptions, *, is_borrowed: bool = True
    ) -> None:
        super().__init__()
        if not isinstance(connection, psycopg.Connection):
            raise InputError(f"db must be a psycopg Connection, not {type(connection).__name__}")
        if connection.closed:
            raise EngineError("the connection is closed")
        self._connection = connection
        self.is_borrowed = is_borrowed
        # The caller's transaction probably sees each new commit, so a source must be copied to hold still.
        self.has_snapshots = connection.info.transaction_status == TransactionStatus.IDLE
        self._tuning = dict(_TUNING)
        if settings.memory_bytes:
            self._tuning["work_mem"] = f"{min(max(64, settings.memory_bytes // 8192), 2**31 - 1)}kB"
        if settings.threads:
            self._tuning["max_parallel_workers_per_gather"] = str(min(settings.threads - 1, 1024))
        if settings.temp_directory:
            self.warnings.append("temp_directory is not used: PostgreSQL spills where the server is set to")
        if connection.info.parameter_status("standard_conforming_strings") != "on":
            raise InputError("standard_conforming_strings must be on, so that text stays text")

    @classmethod
    def open(cls, url: str, settings: EngineOptions) -> "Postgres":
        try:
            connection = psycopg.connect(
                url, autocommit=True, fallback_application_name="basketsql", client_encoding="utf8"
            )
        except psycopg.ProgrammingError:
            # Its message would quote the URL.
            raise InputError(
                "db is not a valid PostgreSQL URL; percent-encode signs in its password"
            ) from None
        except psycopg.Error as error:
            message = re.sub(r"\s+", " ", str(error))
            # A password with a bare @ or / is misread as part of the host or database, which are quoted.
            for secret in re.findall(r"://[^:/]*:(.*)@", url) + re.findall(r"password=([^&]*)", url):
                for piece in filter(None, {secret, unquote(secret), *re.split(r"[@/:?]", secret)}):
                    message = re.sub(rf"(?<!\w){re.escape(piece)}(?!\w)", "***", message)
            raise EngineError(message) from None
        # It can be raised only before a session's first temporary table.
        connection.execute(
            "SET temp_buffers = '256MB'; SET standard_conforming_strings = on; SET DateStyle = ISO"
        )
        return cls(connection, settings, is_borrowed=False)

    @contextmanager
    def _block(self) -> Iterator[None]:
        """A transaction, or a savepoint in an open one, which a failure therefore leaves usable."""
        try:
            with self._connection.transaction():
                yield
        except psycopg.Error as error:
            raise _translated(error) from None

    def run(self, statement: str, *parameters: Any, binary: bool = False) -> "psycopg.Cursor[Any]":
        # On Ctrl-C, psycopg cancels the statement on the server.
        with self._block():
            cursor = psycopg.Cursor(self._connection, row_factory=tuple_row)
            return cursor.execute(statement, parameters or None, prepare=False, binary=binary)

    def describe(self, select: Sql) -> list[Column]:
        # Asking for binary uses the protocol in which the server refuses a second statement.
        result = self.run(f"SELECT * FROM (\n{select}\n) AS described LIMIT 0", binary=True).pgresult
        assert result is not None
        places = range(result.nfields)
        types = self.run(
            _TYPES, [result.ftype(n) for n in places], [result.fmod(n) for n in places]
        ).fetchall()
        columns = []
        for place, (type, category, inner, inner_category) in enumerate(types):
            name = (result.fname(place) or b"").decode(self._connection.info.encoding)
            element = Column(name, Sql(inner), _kind(inner, inner_category)) if category == "A" else None
            columns.append(Column(name, Sql(type), _kind(type, category), element))
        return columns

    def fetch(self, select: Sql) -> list[Row]:
        cursor = self.run(select)
        names = [each.name for each in cursor.description or ()]
        return [dict(zip(names, map(plain_number, row), strict=True)) for row in cursor.fetchall()]

    def json_lines(self, select: Sql) -> Iterator[str]:
        with self._block():
            cursor = psycopg.Cursor(self._connection, row_factory=tuple_row)
            for (line,) in cursor.stream(
                f"SELECT CAST(to_json(basketsql_row) AS TEXT) FROM (\n{select}\n) AS basketsql_row"
            ):
                yield line

    def relation(self, select: Sql) -> Relation:
        return Relation(self, select)

    def _analysed(self, name: Sql, statement: str) -> int:
        rows = self.run(statement).rowcount
        self.run(f"ANALYZE pg_temp.{name}")
        return rows

    def create_scratch(self, name: Sql, select: Sql) -> int:
        return self._analysed(name, f"CREATE TEMPORARY TABLE {name} AS\n{select}")

    def append_scratch(self, name: Sql, select: Sql) -> int:
        return self._analysed(name, f"INSERT INTO pg_temp.{name}\n{select}")

    def drop_scratch(self, name: Sql) -> None:
        with suppress(Error):
            self.run(f"DROP TABLE IF EXISTS pg_temp.{name}")

    @contextmanager
    def transaction(self, writing_to: Sequence[str] = ()) -> Iterator[None]:
        with self._with(_SPELLING), self._block():
            if writing_to:
                # Jobs take turns, and each then sees what the one before it published.
                if self.has_snapshots:
                    self._connection.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
                self.run(
                    "SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))",
                    f"basketsql {writing_to[-1].lower()}",
                )
            elif self.has_snapshots:
                self._connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield

    def _set(self, settings: Mapping[str, str]) -> None:
        # Inside the caller's transaction, a change for the session would outlive their own SET LOCAL.
        self.run(
            "SELECT set_config(name, value, %s) FROM unnest(%s::text[], %s::text[]) AS given (name, value)",
            not self.has_snapshots,
            list(settings),
            list(settings.values()),
        )

    @contextmanager
    def _with(self, settings: Mapping[str, str]) -> Iterator[None]:
        current = "SELECT name, current_setting(name) FROM unnest(%s::text[]) AS name"
        before = dict(self.run(current, list(settings)).fetchall())
        try:
            self._set(settings)
            yield
        finally:
            with suppress(Error):
                self._set(before)

    @contextmanager
    def tuned(self) -> Iterator[None]:
        with self._with(self._tuning | _SPELLING):
            yield

    def spelled(self, texts: Sequence[str], column: Column) -> list[str]:
        if column.kind == "text" or column.is_number or not texts:
            return list(texts)
        cast = f"SELECT CAST(CAST(given AS {column.type}) AS TEXT) FROM unnest(%s::text[]) AS given"
        try:
            return [text for (text,) in self.run(cast, list(texts)).fetchall()]
        except InputError:
            # There is no TRY_CAST, so each is tried alone. One that is no value may still be a label.
            return [self.spelled([text], column)[0] for text in texts] if len(texts) > 1 else list(texts)

    def _schemas(self, container: Sequence[str]) -> list[str]:
        """The schemas that a name's prefix can mean, nearest first."""
        if not container:
            return list(self.run("SELECT current_schemas(true)::text[]").fetchall()[0][0])
        if len(container) > 2 or [part.lower() for part in container[:-1]] not in (
            [],
            [self._connection.info.dbname.lower()],
        ):
            raise InputError(f"{'.'.join(container)} is not a schema of this database")
        alike = "SELECT nspname FROM pg_namespace WHERE lower(nspname) = lower(%s) ORDER BY nspname <> %s"
        return [name for (name,) in self.run(alike, container[-1], container[-1]).fetchall()][:1]

    def stored(self, container: Sequence[str]) -> list[Stored]:
        schemas = self._schemas(container)
        rows = sorted(self.run(_RELATIONS, schemas).fetchall(), key=lambda row: schemas.index(row[0]))
        return [Stored(name, self.dialect.identifier(schema, name), *rest) for schema, name, *rest in rows]

    def destination(self, container: Sequence[str], names: Sequence[str] = ()) -> list[str]:
        for name in (*container, *names):
            if len(name.encode()) > _LONGEST_NAME:
                raise InputError(
                    f"into: {name} is longer than the {_LONGEST_NAME} bytes that PostgreSQL keeps"
                )
        existing = (
            self._schemas(container) if container else [self.run("SELECT current_schema()").fetchall()[0][0]]
        )
        if existing == [None]:
            raise InputError("into needs a schema, as the search path has none")
        if existing and set(map(str.lower, names)) <= {each.name.lower() for each in self.stored(existing)}:
            return existing
        right = (
            "has_schema_privilege(%s, 'CREATE')"
            if existing
            else "has_database_privilege(current_database(), 'CREATE')"
        )
        if not self.run(f"SELECT {right}", *existing).fetchall()[0][0]:
            raise InputError(
                f"into: this role may not create tables in the schema {(existing or container)[-1]}"
            )
        return existing or [container[-1]]

    def publish(
        self,
        schema: Sequence[str],
        replace: Mapping[str, Sql],
        append: Mapping[str, Sql],
        comments: Mapping[str, str],
    ) -> None:
        if not self._schemas(schema):
            self.run(f"CREATE SCHEMA {self.dialect.identifier(*schema)}")
        existing = {each.name.lower(): each.sql for each in self.stored(schema)}
        for name, select in {**replace, **append}.items():
            table = existing.get(name.lower())
            if table is None:
                postgres_tables.create(self, self.dialect.identifier(*schema, name), select, comments[name])
                continue
            if name in replace:
                postgres_tables.empty(self, table)
                postgres_tables.reshape(self, table, select)
            self.run(f"INSERT INTO {table}\n{select}")

    def close(self) -> None:
        if not self.is_borrowed:
            self._connection.close()
