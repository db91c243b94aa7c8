"""DuckDB, on a connection that may be borrowed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import duckdb

from basketsql.engines import duck_settings
from basketsql.engines.base import Column, Engine, Kind, Row, Stored
from basketsql.engines.duck_errors import translated
from basketsql.errors import InputError
from basketsql.options.common import EngineOptions
from basketsql.scratch_files import chosen_directory
from basketsql.sqlgen.fragments import Dialect, Sql

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["varchar", "enum"], "text"),
    **dict.fromkeys(["float", "double"], "float"),
    **dict.fromkeys(["list", "array"], "list"),
    "decimal": "decimal",
    "boolean": "boolean",
    "date": "date",
}
_ABORTED = "your open transaction is aborted: roll it back"
_CATALOGUE = """
    SELECT database_name, schema_name, table_name, true, comment FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, false, comment FROM duckdb_views() WHERE NOT internal
"""


def _column(name: str, type: Any) -> Column:
    kind = _KINDS.get(type.id, "other")
    if type.id.endswith(("int", "integer")):
        kind = "integer"
    elif type.id.startswith("timestamp"):
        kind = "timestamp"
    return Column(name, Sql(type), kind, _column(name, type.children[0][1]) if kind == "list" else None)


class _ArrowStream:
    """Shows DuckDB only a table's Arrow stream, which it reads without pyarrow."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self._table.__arrow_c_stream__()


class DuckDB(Engine):
    dialect = Dialect("duckdb")

    def __init__(self, connection: Any, settings: EngineOptions) -> None:
        super().__init__()
        self._connection = connection
        self._changed: dict[str, Any] = {}
        self._in_callers_transaction = False
        self.temp_directory = chosen_directory(settings.temp_directory)
        with self._translating():
            # A cursor is outside the caller's transaction: a syntax error there cannot abort it, and
            # settings can be put back through it after an abort.
            self._aside = connection.cursor()
            first, second = (self._rows("SELECT txid_current()") for _ in range(2))
            self._in_callers_transaction = first == second
        try:
            self._apply(settings)
        except BaseException:
            self._restore_settings()
            raise

    def _apply(self, settings: EngineOptions) -> None:
        if str(self._rows("SELECT current_setting('default_order')")[0][0]).upper().startswith("DESC"):
            raise InputError(
                "this connection's default_order is descending, which would misorder items; reset it"
            )
        with self._translating():
            for name in settings.given(*EngineOptions.declarations()):
                before = duck_settings.current(self._aside, name)
                if before != getattr(settings, name):
                    duck_settings.change(self._aside, name, getattr(settings, name))
                    self._changed[name] = before
            self.working_memory = duck_settings.memory_limit(self._aside)

    def _restore_settings(self) -> None:
        while self._changed:
            name, before = self._changed.popitem()
            try:
                duck_settings.restore(self._aside, name, before)
            except duckdb.Error as error:
                self.warnings.append(f"{name} could not be put back: {translated(error)}")

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, KeyboardInterrupt, duckdb.InterruptException) as error:
            if isinstance(error, RuntimeError) and "interrupted" not in str(error):
                raise
            # Without this, the worker threads carry on with the statement.
            self._connection.interrupt()
            raise KeyboardInterrupt(*self._transaction_news()) from None
        except duckdb.Error as error:
            ours = translated(error)
            raise type(ours)("; ".join([str(ours), *self._transaction_news()])) from None

    def _transaction_news(self) -> list[str]:
        try:
            if self._in_callers_transaction:
                self._connection.execute("SELECT 1").fetchall()
        except duckdb.Error:
            return [_ABORTED]
        return []

    def _rows(self, statement: str) -> list[tuple[Any, ...]]:
        with self._translating():
            # Always fetchall: a half-read result makes later calls on the connection raise.
            rows: list[tuple[Any, ...]] = self._connection.execute(statement).fetchall()
        return rows

    def describe(self, select: Sql) -> list[Column]:
        with self._translating():
            statements = self._aside.extract_statements(select)
            if [each.type for each in statements] != [duckdb.StatementType.SELECT]:
                raise InputError("it must be a single SELECT or expression, with no second statement")
            bound = self._connection.sql(select)
        return [_column(*each) for each in zip(bound.columns, bound.types, strict=True)]

    def fetch(self, select: Sql) -> list[Row]:
        rows = self._rows(select)
        names = [each[0] for each in self._connection.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def stream(self, select: Sql) -> Iterator[tuple[Any, ...]]:
        with self._translating():
            self._connection.execute(select)
            while batch := self._connection.fetchmany(10_000):
                yield from batch

    def run_script(self, script: Sql) -> None:
        self._rows(script)

    def relation(self, select: Sql) -> Any:
        with self._translating():
            return self._connection.sql(select)

    @contextmanager
    def registered(self, name: Sql, table: Any) -> Iterator[None]:
        package = type(table).__module__.partition(".")[0]
        is_relation = isinstance(table, duckdb.DuckDBPyRelation)
        if package == "polars":
            table = table.lazy().collect()
        if not (is_relation or package == "pandas" or hasattr(table, "__arrow_c_stream__")):
            raise InputError(
                f"source must be a table's name, a SELECT, a file, a relation or a data frame, "
                f"not {type(table).__name__}"
            )
        with self._translating():
            if is_relation:
                try:
                    self._connection.register(name, table)
                except duckdb.InvalidInputException:  # It belongs to another connection.
                    self._connection.register(name, _ArrowStream(table))
            else:
                self._connection.register(name, table if package == "pandas" else _ArrowStream(table))
        try:
            yield
        finally:
            with suppress(duckdb.Error):
                self._connection.unregister(name)

    def create_scratch(self, name: Sql, select: Sql) -> int:
        return int(self._rows(f"CREATE TEMPORARY TABLE {name} AS\n{select}")[0][0])

    def append_scratch(self, name: Sql, select: Sql) -> int:
        return int(self._rows(f"INSERT INTO {name}\n{select}")[0][0])

    def drop_scratch(self, name: Sql) -> None:
        # In an aborted transaction this fails, and the rollback drops the table.
        with suppress(duckdb.Error):
            self._connection.execute(f"DROP TABLE IF EXISTS temp.main.{name}")

    @contextmanager
    def transaction(self, writing_to: Sequence[str] = ()) -> Iterator[None]:
        # BEGIN inside an open transaction would abort it.
        if self._in_callers_transaction:
            yield
            return
        try:
            self._rows("BEGIN")
            yield
            self._rows("COMMIT")
        except BaseException:
            with suppress(duckdb.Error):
                self._connection.execute("ROLLBACK")
            raise

    @contextmanager
    def tuned(self) -> Iterator[None]:
        # An aborted transaction refuses every statement, so these could not be put back.
        if self._in_callers_transaction:
            yield
            return
        order = "preserve_insertion_order"
        with self._translating():
            before = duck_settings.current(self._connection, order)
        try:
            with self._translating():
                duck_settings.change(self._connection, order, False, "SESSION")
            # DuckDB gives one thread each 122,880 rows of a table, but each of our rows stands for
            # much work. This is its only switch for handing out smaller pieces.
            self._rows("PRAGMA verify_parallelism")
            yield
        finally:
            with suppress(duckdb.Error):
                self._connection.execute("PRAGMA disable_verify_parallelism")
                duck_settings.restore(self._connection, order, before, "SESSION")

    def _schemas(self, container: Sequence[str]) -> list[tuple[str, str]]:
        """The (catalogue, schema) pairs that a name's prefix can mean, nearest first."""
        catalogue, schema, path = self._rows(
            "SELECT current_database(), current_schema(), current_setting('search_path')"
        )[0]
        match container:
            case []:
                searched = [each.replace('"', "").rpartition(".") for each in path.split(",") if each]
                others = [(first or catalogue, last) for first, _, last in searched]
                return [("temp", "main"), (catalogue, schema), *others, (catalogue, "main")]
            case [one]:
                return [(catalogue, one), (one, "main")]
            case [first, second]:
                return [(first, second)]
        raise InputError(f"a name has at most three parts, not {'.'.join(container)}.*")

    def stored(self, container: Sequence[str]) -> list[Stored]:
        everything = self._rows(_CATALOGUE)
        # Three-part names, as a temporary table hides a stored one, and a schema may share its file's name.
        return [
            Stored(name, self.dialect.identifier(catalogue, schema, name), is_table, comment)
            for wanted in self._schemas(container)
            for catalogue, schema, name, is_table, comment in everything
            if (catalogue.lower(), schema.lower()) == (wanted[0].lower(), wanted[1].lower())
        ]

    def destination(self, container: Sequence[str], names: Sequence[str] = ()) -> list[str]:
        choices = self._schemas(container)[0 if container else 1 :]
        listing = "SELECT lower(database_name), lower(schema_name) FROM duckdb_schemas()"
        existing = self._rows(listing)
        known = [each for each in choices if (each[0].lower(), each[1].lower()) in existing]
        catalogue, schema = (known or choices)[0]
        read_only = dict(self._rows("SELECT lower(database_name), readonly FROM duckdb_databases()"))
        if catalogue.lower() not in read_only or catalogue.lower() in ("temp", "system"):
            raise InputError(f"into: there is no database {catalogue!r} to publish in")
        if read_only[catalogue.lower()]:
            raise InputError(f"the database {catalogue!r} is open read-only, so nothing can be stored in it")
        return [catalogue, schema]

    def publish(
        self,
        schema: Sequence[str],
        replace: Mapping[str, Sql],
        append: Mapping[str, Sql],
        comments: Mapping[str, str],
    ) -> None:
        quote = self.dialect.identifier
        self._rows(f"CREATE SCHEMA IF NOT EXISTS {quote(*schema)}")
        for name, select in replace.items():
            self._rows(f"CREATE OR REPLACE TABLE {quote(*schema, name)} AS\n{select}")
        for name, select in append.items():
            self._rows(f"CREATE TABLE IF NOT EXISTS {quote(*schema, name)} AS\n{select} LIMIT 0")
            self._rows(f"INSERT INTO {quote(*schema, name)} BY NAME\n{select}")
        for name in (*replace, *append):
            self._rows(f"COMMENT ON TABLE {quote(*schema, name)} IS {self.dialect.literal(comments[name])}")

    def release(self, *, failed: bool) -> None:
        self._restore_settings()

    def close(self) -> None:
        with suppress(duckdb.Error):
            self._aside.close()
