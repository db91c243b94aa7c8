"""What a name means to DuckDB, and what is stored under it."""

import re
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from basketsql.errors import Error, InputError
from basketsql.workspace import DUCKDB, Stored, name_parts

_DIALECT = DUCKDB
_TABLES_AND_VIEWS = """
    SELECT database_name, schema_name, table_name, true, comment FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, false, comment FROM duckdb_views() WHERE NOT internal
"""
_FOREIGN = "SELECT lower(database_name), type FROM duckdb_databases() WHERE type <> 'duckdb'"
_TRIAL = """
    BEGIN;
    CREATE SCHEMA IF NOT EXISTS {schema};
    CREATE TABLE {table} AS SELECT [1] AS items;
    COMMENT ON TABLE {table} IS 'A trial.';
    DROP TABLE {table};
    ROLLBACK
"""
_ATTACHMENTS = """
    WITH own AS (SELECT database_oid, table_oid FROM duckdb_tables() WHERE {named})
    SELECT 'the index ' || index_name FROM duckdb_indexes() SEMI JOIN own USING (database_oid, table_oid)
    UNION ALL
    SELECT 'a ' || constraint_type || ' constraint'
    FROM duckdb_constraints() SEMI JOIN own USING (database_oid, table_oid)
    UNION ALL
    SELECT 'the default on ' || column_name
    FROM duckdb_columns() SEMI JOIN own USING (database_oid, table_oid)
    WHERE column_default IS NOT NULL
    UNION ALL
    SELECT 'an object that depends on it'
    FROM duckdb_dependencies() JOIN own ON table_oid IN (objid, refobjid) WHERE deptype = 'n'
"""
_COLUMN_COMMENTS = "SELECT [column_name, comment] FROM duckdb_columns() WHERE {named} AND comment <> ''"
_REFERRERS = """
    SELECT 'the foreign key of ' || table_name FROM duckdb_constraints()
    WHERE {in_schema} AND lower(referenced_table) = lower({name})
"""
_TRIGGERS = "SELECT 'the trigger ' || trigger_name FROM duckdb_triggers() WHERE {named}"


@dataclass(frozen=True)
class Catalogue:
    rows: Callable[[str], list[tuple[Any, ...]]]
    # The same, on a session that is thrown away afterwards.
    rows_apart: Callable[[str], list[tuple[Any, ...]]]

    def _foreign(self) -> dict[str, str]:
        """The kind of each attached catalogue that is not DuckDB's own, by its name in lower case."""
        return dict(self.rows(_FOREIGN))

    def _default(self, database: str) -> tuple[str, str]:
        """A database and its default schema, which in an attached PostgreSQL is `public`."""
        if database.lower() not in self._foreign():
            return database, "main"
        return database, self.rows_apart(f"USE {_DIALECT.identifier(database)}; SELECT current_schema()")[0][
            0
        ]

    def _schemas(self, container: Sequence[str]) -> list[tuple[str, str]]:
        """The (database, schema) pairs that a name's prefix can mean, nearest first."""
        database, path = self.rows("SELECT current_database(), current_setting('search_path')")[0]
        entries = [[database, *name_parts(each)] for each in re.findall(r'(?:"[^"]*"|[^,"])+', path)]
        searched = [(parts[-2], parts[-1]) for parts in entries]
        match container:
            case []:
                return [("temp", "main"), *searched, self._default(database)]
            case [one]:
                as_schema = [each for each in searched if each[1].lower() == one.lower()]
                as_database = [each for each in searched if each[0].lower() == one.lower()]
                return [*(as_schema or [(database, one)]), *(as_database or [self._default(one)])]
            case [first, second]:
                return [(first, second)]
        raise InputError(f"a name has at most three parts, not {'.'.join(container)}.*")

    def stored(self, container: Sequence[str]) -> list[Stored]:
        everything = self.rows(_TABLES_AND_VIEWS)
        # An attached catalogue of another kind may read its source afresh for each statement.
        foreign = self._foreign()
        # Three-part names, as a temporary table hides a stored one, and a schema may share its file's name.
        return [
            Stored(
                name, sql, is_table, comment, sql if is_table and database.lower() not in foreign else None
            )
            for wanted in dict.fromkeys(self._schemas(container))
            for database, schema, name, is_table, comment in everything
            if (database.lower(), schema.lower()) == (wanted[0].lower(), wanted[1].lower())
            for sql in [_DIALECT.identifier(database, schema, name)]
        ]

    def destination(self, container: Sequence[str]) -> list[str]:
        choices = self._schemas(container)[0 if container else 1 :]
        existing = self.rows("SELECT lower(database_name), lower(schema_name) FROM duckdb_schemas()")
        known = [each for each in choices if (each[0].lower(), each[1].lower()) in existing]
        database, schema = (known or choices)[0]
        read_only = dict(self.rows("SELECT lower(database_name), readonly FROM duckdb_databases()"))
        if database.lower() not in read_only or database.lower() in ("temp", "system"):
            raise InputError(f"into: there is no database {database!r} to publish in")
        if read_only[database.lower()]:
            raise InputError(f"the database {database!r} is open read-only, so nothing can be stored in it")
        if kind := self._foreign().get(database.lower()):
            self._rehearse(database, schema, kind, is_new=not known)
        return [database, schema]

    def _rehearse(self, database: str, schema: str, kind: str, *, is_new: bool) -> None:
        """Do with a tiny table what publishing will do, since no catalogue says what it supports."""
        home = _DIALECT.identifier(database, schema)
        table = _DIALECT.identifier(database, schema, f"basketsql_trial_{uuid.uuid4().hex[:8]}")
        try:
            self.rows_apart(_TRIAL.format(schema=home, table=table))
        except Error as error:
            # Not every catalogue forgets what was rolled back.
            for made in (f"TABLE IF EXISTS {table}", *[f"SCHEMA IF EXISTS {home}"] * is_new):
                with suppress(Error):
                    self.rows_apart(f"DROP {made}")
            advice = "; or give the server's postgresql:// URL as db" if kind == "postgres" else ""
            raise InputError(
                f"basketsql cannot store a table with a list and a comment in the attached {kind} catalogue "
                f"{database!r} ({error}); use a DuckDB database{advice}"
            ) from None

    def _about(self, query: str, schema: Sequence[str], table: str) -> list[Any]:
        database, own_schema, name = map(_DIALECT.literal, (*schema, table))
        in_schema = f"lower(database_name) = lower({database}) AND lower(schema_name) = lower({own_schema})"
        named = f"{in_schema} AND lower(table_name) = lower({name})"
        return [found for (found,) in self.rows(query.format(named=named, in_schema=in_schema, name=name))]

    def attachments(self, schema: Sequence[str], table: str) -> list[str]:
        """What a user has hung on a table, and would lose if it were made anew."""
        return self._about(_ATTACHMENTS, schema, table)

    def column_comments(self, schema: Sequence[str], table: str) -> dict[str, str]:
        return dict(self._about(_COLUMN_COMMENTS, schema, table))

    def obstacles(self, schema: Sequence[str], table: str) -> list[str]:
        """What makes a user's own rows depend on a table's."""
        has_triggers = not self.rows("SELECT version()")[0][0].startswith("v1.")
        return self._about(_REFERRERS + f"UNION ALL {_TRIGGERS}" * has_triggers, schema, table)
