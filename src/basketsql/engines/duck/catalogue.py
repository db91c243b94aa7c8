"""What a name means to DuckDB, and what is stored under it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from basketsql.engines.base import Stored
from basketsql.errors import InputError
from basketsql.sqlgen.dialects import DUCKDB
from basketsql.sqlgen.expressions import name_parts

_DIALECT = DUCKDB
_TABLES_AND_VIEWS = """
    SELECT database_name, schema_name, table_name, true, comment FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, false, comment FROM duckdb_views() WHERE NOT internal
"""
_ATTACHMENTS = """
    WITH own AS (SELECT database_oid, table_oid FROM duckdb_tables() WHERE {named})
    SELECT 'the index ' || index_name FROM duckdb_indexes() SEMI JOIN own USING (database_oid, table_oid)
    UNION ALL
    SELECT 'a ' || constraint_type || ' constraint'
    FROM duckdb_constraints() SEMI JOIN own USING (database_oid, table_oid)
    UNION ALL
    SELECT 'the comment or default on ' || column_name
    FROM duckdb_columns() SEMI JOIN own USING (database_oid, table_oid)
    WHERE comment IS NOT NULL OR column_default IS NOT NULL
    UNION ALL
    SELECT 'an object that depends on it'
    FROM duckdb_dependencies() JOIN own ON table_oid IN (objid, refobjid) WHERE deptype = 'n'
"""
_REFERRERS = """
    SELECT 'the foreign key of ' || table_name FROM duckdb_constraints()
    WHERE {in_schema} AND lower(referenced_table) = lower({name})
"""
_TRIGGERS = "SELECT 'the trigger ' || trigger_name FROM duckdb_triggers() WHERE {named}"


@dataclass(frozen=True)
class Catalogue:
    rows: Callable[[str], list[tuple[Any, ...]]]

    def _schemas(self, container: Sequence[str]) -> list[tuple[str, str]]:
        """The (database, schema) pairs that a name's prefix can mean, nearest first."""
        database, path = self.rows("SELECT current_database(), current_setting('search_path')")[0]
        entries = [[database, *name_parts(each)] for each in re.findall(r'(?:"[^"]*"|[^,"])+', path)]
        searched = [(parts[-2], parts[-1]) for parts in entries]
        match container:
            case []:
                return [("temp", "main"), *searched, (database, "main")]
            case [one]:
                as_schema = [each for each in searched if each[1].lower() == one.lower()]
                as_database = [each for each in searched if each[0].lower() == one.lower()]
                return [*(as_schema or [(database, one)]), *(as_database or [(one, "main")])]
            case [first, second]:
                return [(first, second)]
        raise InputError(f"a name has at most three parts, not {'.'.join(container)}.*")

    def stored(self, container: Sequence[str]) -> list[Stored]:
        everything = self.rows(_TABLES_AND_VIEWS)
        # An attached catalogue of another kind may read its source afresh for each statement.
        own = self.rows("SELECT database_name FROM duckdb_databases() WHERE type = 'duckdb'")
        # Three-part names, as a temporary table hides a stored one, and a schema may share its file's name.
        return [
            Stored(name, sql, is_table, comment, sql if is_table and (database,) in own else None)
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
        return [database, schema]

    def _about(self, query: str, schema: Sequence[str], table: str) -> list[str]:
        database, own_schema, name = map(_DIALECT.literal, (*schema, table))
        in_schema = f"lower(database_name) = lower({database}) AND lower(schema_name) = lower({own_schema})"
        named = f"{in_schema} AND lower(table_name) = lower({name})"
        return [found for (found,) in self.rows(query.format(named=named, in_schema=in_schema, name=name))]

    def attachments(self, schema: Sequence[str], table: str) -> list[str]:
        """What a user has hung on a table, and would lose if it were made anew."""
        return self._about(_ATTACHMENTS, schema, table)

    def obstacles(self, schema: Sequence[str], table: str) -> list[str]:
        """What makes a user's own rows depend on a table's."""
        has_triggers = not self.rows("SELECT version()")[0][0].startswith("v1.")
        return self._about(_REFERRERS + f"UNION ALL {_TRIGGERS}" * has_triggers, schema, table)
