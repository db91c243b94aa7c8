"""DuckDB, on a connection that may be borrowed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import duckdb

from basketsql.declarations import EngineOptions
from basketsql.engines.duck import settings as duck_settings
from basketsql.engines.duck.catalogue import Catalogue
from basketsql.engines.duck.errors import translated
from basketsql.engines.duck.frames import exact_frame
from basketsql.engines.duck.schema import DuckSchema
from basketsql.errors import Error, InputError
from basketsql.workspace import (
    DUCKDB,
    Column,
    Kind,
    Local,
    Row,
    Sql,
    Stored,
    chosen_directory,
)

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["varchar", "enum"], "text"),
    **dict.fromkeys(["float", "double"], "float"),
    **dict.fromkeys(["list", "array"], "list"),
    "decimal": "decimal",
    "boolean": "boolean",
    "date": "date",
}
_ARRAY_BITS = "perfect_ht_threshold"
_USUAL_ARRAY_BITS = 12
_BYTES_OF_CELL = 32
_ROWS_IN_VECTOR = 2048
_ABORTED = "your open transaction is aborted: roll it back"


def _column(name: str, type: Any) -> Column:
    kind = _KINDS.get(type.id, "other")
    if type.id.endswith(("int", "integer")):
        kind = "integer"
    elif type.id.startswith("timestamp"):
        kind = "timestamp"
    element = _column(name, type.children[0][1]) if kind == "list" else None
    return Column(name, Sql(type), kind, element, is_zoned=type.id == "timestamp with time zone")


class _ArrowStream:
    """Shows DuckDB only a table's Arrow stream, which it reads without pyarrow."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self._table.__arrow_c_stream__()


class DuckDB(Local):
    dialect = DUCKDB
    has_row_ids = keeps_row_order = scans_keys_cheaply = groups_in_cache = True

    def __init__(self, connection: Any, settings: EngineOptions) -> None:
        super().__init__()
        self._connection, self._settings = connection, settings
        self._catalogue = Catalogue(self._rows, self._rows_apart)
        self._in_callers_transaction = self._is_tuned = False
        self._needed: dict[str, str] = {}
        # Put the instance's settings, and the session's, back as they were.
        self._instance, self._session = ExitStack(), ExitStack()
        self.temp_directory = chosen_directory(settings.temp_directory)
        with self._translating():
            # A cursor is outside the caller's transaction: a syntax error there cannot abort it, and
            # settings can be put back through it after an abort.
            self._aside = connection.cursor()
        self.resume()

    def resume(self) -> None:
        self._in_callers_transaction = False
        with self._translating():
            # Not txid_current(), which fails while an attached catalogue of another kind is in USE.
            first, second = (self._rows("SELECT current_transaction_id()") for _ in range(2))
            self._in_callers_transaction = first == second
            self._needed = duck_settings.unassumed(self._connection) if self.is_borrowed else {}
        # The source is then copied under the session's own settings, before we work under ours.
        self.has_snapshots = not self._needed
        try:
            self._apply(self._settings)
            self._session.enter_context(self._with(self._needed))
        except BaseException:
            self._instance.close()
            raise

    def _apply(self, settings: EngineOptions) -> None:
        given = settings.given(*EngineOptions.declarations())
        if given and self.is_borrowed:
            self._instance.enter_context(duck_settings.INSTANCE_WIDE)
        with self._translating():
            for name in given:
                before = duck_settings.current(self._aside, name)
                if before != getattr(settings, name):
                    duck_settings.change(self._aside, name, getattr(settings, name))
                    self._instance.callback(self._restore, name, before)
            self._threads: int = duck_settings.current(self._aside, "threads")
            self.rows_for_all_threads = 2 * _ROWS_IN_VECTOR * self._threads if self._threads > 1 else 0
            self.working_memory = duck_settings.memory_limit(self._aside)

    def _restore(self, name: str, before: Any) -> None:
        try:
            duck_settings.restore(self._aside, name, before)
        except duckdb.Error as error:
            self.warnings.append(f"{name} could not be put back: {translated(error)}")

    @contextmanager
    def _with(self, settings: Mapping[str, Any]) -> Iterator[None]:
        """Change settings for this session alone."""
        for name in settings:
            if not duck_settings.can_change(self._aside, name):
                raise InputError(
                    f"this connection's {name} would change the answer, and its configuration is locked; "
                    f"set {name} to {settings[name]!r} before locking it"
                )
        stack = ExitStack()
        try:
            with self._translating():
                stack.enter_context(duck_settings.in_session(self._connection, settings))
            yield
        finally:
            # An aborted transaction refuses this, as the error has said.
            with suppress(duckdb.Error):
                stack.close()

    @contextmanager
    def as_the_user(self) -> Iterator[None]:
        self._session.close()
        with self._with({name: self._needed[name] for name in duck_settings.ALWAYS if name in self._needed}):
            yield
        self._session.enter_context(self._with(self._needed))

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
            return [_ABORTED + "".join(f", then set {name} again" for name in self._needed)]
        return []

    def _rows(self, statement: str) -> list[tuple[Any, ...]]:
        with self._translating():
            # Always fetchall: a half-read result makes later calls on the connection raise.
            rows: list[tuple[Any, ...]] = self._connection.execute(statement).fetchall()
        return rows

    def _rows_apart(self, script: str) -> list[tuple[Any, ...]]:
        """On a cursor of its own, which takes its USE and its open transaction with it when it closes."""
        with self._translating(), self._aside.cursor() as cursor:
            rows: list[tuple[Any, ...]] = cursor.execute(script).fetchall()
        return rows

    def describe(self, select: Sql) -> list[Column]:
        with self._translating():
            statements = self._aside.extract_statements(select)
            if [each.type for each in statements] != [duckdb.StatementType.SELECT]:
                raise InputError("it must be a single SELECT or expression, with no second statement")
            bound = self._connection.sql(select)
        return [_column(*each) for each in zip(bound.columns, bound.types, strict=True)]

    def is_uncollated(self, text: Sql, relation: Sql) -> bool:
        # No catalogue gives an expression's collation, but two different ones refuse to be compared.
        try:
            self.describe(Sql("SELECT ({}) = '' COLLATE \"binary\" FROM {}").fill(text, relation))
        except Error:
            return False
        return True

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
        if self._needed:
            # Read later, it would be sorted under the session's own settings.
            with self._with(self._needed):
                return self.snapshot(select)
        with self._translating():
            return self._connection.sql(select)

    def snapshot(self, select: Sql) -> Any:
        # The relation of a statement that is no SELECT holds its rows itself.
        self._rows(
            f"PREPARE basketsql_rows AS SELECT *, row_number() OVER () AS basketsql_place FROM (\n{select}\n)"
        )
        try:
            with self._translating():
                # Without preserve_insertion_order, rows that are merely stored in order are read in any.
                rows = self._connection.sql("EXECUTE basketsql_rows").order("basketsql_place ASC")
                return rows.project("* EXCLUDE (basketsql_place)")
        finally:
            with suppress(duckdb.Error):
                self._connection.execute("DEALLOCATE basketsql_rows")

    @contextmanager
    def registered(self, name: Sql, table: Any) -> Iterator[None]:
        package = type(table).__module__.partition(".")[0]
        is_relation = isinstance(table, duckdb.DuckDBPyRelation)
        if package == "polars":
            table = table.lazy().collect()
        if not (is_relation or package == "pandas" or hasattr(table, "__arrow_c_stream__")):
            raise InputError(
                f"source must be a table's name, a SELECT, a file, a relation, a data frame "
                f"or a list of lists, not {type(table).__name__}"
            )
        whole_columns = {}
        if package == "pandas":
            table, is_mixed = exact_frame(table)
            # Left alone, DuckDB would type a column from a sample of its values.
            whole_columns = {"pandas_analyze_sample": len(table)} if is_mixed else {}
            if len(table) <= self._rows("SELECT current_setting('pandas_analyze_sample')")[0][0]:
                whole_columns = {}
        with self._with(whole_columns):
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

    def _may_tune(self, setting: str) -> bool:
        # An aborted transaction refuses every statement, so the setting could not be put back.
        return not self._in_callers_transaction and duck_settings.can_change(self._aside, setting)

    @contextmanager
    def tuned(self) -> Iterator[None]:
        order = "preserve_insertion_order"
        if self._is_tuned or not self._may_tune(order):
            yield
            return
        with self._with({order: False}):
            try:
                self._is_tuned = True
                # DuckDB gives one thread each 122,880 rows of a table, but each of our rows stands for
                # much work. This is its only switch for handing out smaller pieces.
                with suppress(duckdb.Error):
                    self._connection.execute("PRAGMA verify_parallelism")
                yield
            finally:
                self._is_tuned = False
                with suppress(duckdb.Error):
                    self._connection.execute("PRAGMA disable_verify_parallelism")

    @property
    def array_cells(self) -> int:
        if not self._may_tune(_ARRAY_BITS):
            return 0
        # Each thread has an array of its own, and together they may take half of the memory.
        return (self.working_memory or 0) // (2 * self._threads * _BYTES_OF_CELL)

    @contextmanager
    def grouping_in_arrays(self, bits: int) -> Iterator[None]:
        with self._with({_ARRAY_BITS: bits} if bits > _USUAL_ARRAY_BITS else {}):
            yield

    def stored(self, container: Sequence[str]) -> list[Stored]:
        return self._catalogue.stored(container)

    def destination(self, container: Sequence[str], names: Sequence[str] = ()) -> DuckSchema:
        return DuckSchema(self, self._catalogue, self._catalogue.destination(container))

    def release(self, *, failed: bool) -> None:
        with self._instance:
            self._session.close()

    def close(self) -> None:
        with suppress(duckdb.Error):
            self._aside.close()
