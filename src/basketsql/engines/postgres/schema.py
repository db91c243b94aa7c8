"""Publishes on PostgreSQL. A table stays the same table, so its grants, indexes and views stay."""

from collections.abc import Mapping, Sequence

from basketsql.engines.in_place import InPlace
from basketsql.engines.postgres import checks, names
from basketsql.engines.postgres.session import Session
from basketsql.errors import InputError
from basketsql.workspace import Engine, Planned, Sql, named

_MOST_COLUMNS = 1600
_COLUMNS = """
    SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute
    WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped
    ORDER BY attnum
"""
_COMMENTS = """
    SELECT attname, comment FROM pg_attribute, col_description(attrelid, attnum) AS comment
    WHERE attrelid = %s::regclass AND attnum > 0 AND comment IS NOT NULL
"""


class PostgresSchema(InPlace):
    def __init__(self, engine: Engine, session: Session, parts: Sequence[str]) -> None:
        super().__init__(engine, parts)
        self._session = session

    def run(self, statement: str) -> object:
        return self._session.run(statement)

    def make(self) -> None:
        # IF NOT EXISTS would still need the right to create one.
        if not names.schemas(self._session, self.parts):
            super().make()

    def create(self, table: Sql, select: Sql) -> None:
        self.run(f"CREATE TABLE {table} AS\n{select}")
        # Without this, a table that is replicated refuses DELETE.
        self.run(f"ALTER TABLE {table} REPLICA IDENTITY FULL")

    def is_owner(self, table: Sql) -> bool:
        is_owner = "SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = %s::regclass"
        return bool(self._session.value(is_owner, table))

    def _emptying(self) -> str:
        """DELETE lets readers go on with last night's rows, but from an old snapshot it would miss some."""
        return (
            "DELETE" if self._session.value("SHOW transaction_isolation").startswith("read") else "TRUNCATE"
        )

    def empty(self, table: Sql) -> None:
        self.run(f"DELETE FROM {table}" if self._emptying() == "DELETE" else f"TRUNCATE {table}")

    def types(self, table: Sql) -> dict[str, str]:
        return dict(self._session.rows(_COLUMNS, table))

    def declared(self, column: Planned) -> str:
        return f"{column.type}" + ' COLLATE "C"' * (column.type in ("text", "text[]"))

    def column_comments(self, name: str) -> dict[str, str]:
        return dict(self._session.rows(_COMMENTS, self.engine.dialect.identifier(*self.parts, name)))

    def check(self, replace: Mapping[str, Sequence[Planned]], append: Sequence[str]) -> None:
        if self._session.value("SHOW transaction_read_only") == "on":
            raise InputError("into: this session is read-only, so nothing can be published from it")
        existing = self.engine.stored(self.parts)
        for name in (*replace, *append):
            if table := named(existing, name):
                self._check_table(table.sql, is_emptied=name in replace)
                if name in replace:
                    self._check_columns(table.sql, replace[name])

    def _check_table(self, table: Sql, *, is_emptied: bool) -> None:
        session = self._session
        for right in ("INSERT", self._emptying()) if is_emptied else ("INSERT",):
            if not session.value("SELECT has_table_privilege(%s, %s)", table, right):
                raise InputError(
                    f"into: this role has no {right} right on {table}; grant it, or choose another name"
                )
        if session.is_publishing and is_emptied:
            # Readers go on, but nobody can add a foreign key or a trigger after this check.
            session.run(f"LOCK TABLE {table} IN ROW EXCLUSIVE MODE")
        for (hazard,) in session.rows(checks.HAZARDS, is_emptied, table):
            raise InputError(
                f"into: {table} {hazard}, so it cannot be written safely; change that, or choose another name"
            )

    def _check_columns(self, table: Sql, planned: Sequence[Planned]) -> None:
        session = self._session
        dropped, added = self.changes(table, planned)
        if not (dropped or added):
            return
        if not self.is_owner(table):
            raise InputError(
                f"into: with these options the columns of {table} change, which only its owner may do; "
                f"run as the owner, or choose another name"
            )
        for name, attached in session.rows(checks.ATTACHED, table, dropped):
            raise InputError(
                f"into: with these options the column {name} of {table} is dropped or made anew, and "
                f"{attached} depends on it; remove that, or choose another name"
            )
        width, is_partition = session.rows(
            "SELECT relnatts, relispartition FROM pg_class WHERE oid = %s::regclass", table
        )[0]
        if is_partition:
            raise InputError(f"into: with these options the columns of {table} change, but it is a partition")
        if width + len(added) > _MOST_COLUMNS:
            raise InputError(
                f"into: {table} would have over {_MOST_COLUMNS:,} columns, as dropped ones count too; "
                f"drop the published tables and run again"
            )
