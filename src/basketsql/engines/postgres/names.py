"""What a name means on PostgreSQL."""

from collections.abc import Sequence

from basketsql.engines.postgres.session import Session
from basketsql.errors import InputError
from basketsql.workspace import POSTGRES, Sql, Stored

DIALECT = POSTGRES
_LONGEST_NAME = 63
# A snapshot covers only rows in this server's own heap. It does not cover the list of a table's partitions
# or children, what a policy consults, or the shards of Citus, whose tables look like any other.
_RELATIONS = """
    SELECT nspname, relname, relkind IN ('r', 'p', 'm'), obj_description(pg_class.oid, 'pg_class'),
        relkind IN ('r', 'm') AND NOT relhassubclass AND NOT row_security_active(pg_class.oid)
            AND relam = (SELECT oid FROM pg_am WHERE amname = 'heap')
            AND NOT EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'm', 'v', 'f') AND nspname = ANY (%s)
"""
_ALIKE = """
    SELECT nspname FROM pg_namespace, lower(%s) AS folded
    WHERE lower(nspname COLLATE "default") = folded OR (folded = 'pg_temp' AND oid = pg_my_temp_schema())
    ORDER BY nspname <> %s, nspname <> folded, nspname
    LIMIT 1
"""


def schemas(session: Session, container: Sequence[str]) -> list[str]:
    """The schemas that a name's prefix can mean, nearest first."""
    if not container:
        return [
            name for name in session.value("SELECT current_schemas(true)::text[]") if name != "pg_catalog"
        ]
    *database, schema = container
    # Through a pooler, the database in the URL may be an alias.
    if database and list(map(str.lower, database)) != [session.value("SELECT current_database()").lower()]:
        raise InputError(f"{'.'.join(container)} is not a schema of this database")
    return [name for (name,) in session.rows(_ALIKE, schema, schema)]


def stored(session: Session, container: Sequence[str]) -> list[Stored]:
    path = schemas(session, container)
    rows = sorted(session.rows(_RELATIONS, path), key=lambda row: (path.index(row[0]), row[1]))
    found = []
    for schema, name, is_table, comment, holds_still in rows:
        sql = DIALECT.identifier(schema, name)
        # ONLY keeps out a child that the table gains during the run.
        found.append(Stored(name, sql, is_table, comment, Sql(f"ONLY {sql}") if holds_still else None))
    return found


def destination(session: Session, container: Sequence[str], names: Sequence[str]) -> list[str]:
    for name in (*container, *names):
        if len(name.encode()) > _LONGEST_NAME:
            raise InputError(f"into: {name} is longer than the {_LONGEST_NAME} bytes that PostgreSQL keeps")
    existing = schemas(session, container) if container else [session.value("SELECT current_schema()")]
    schema = (existing or container)[-1]
    if schema is None:
        raise InputError("into needs a schema, as the search path has none")
    if schema.startswith("pg_"):
        raise InputError(f"into: PostgreSQL keeps schemas such as {schema} for itself; name another")
    if existing and not session.value("SELECT has_schema_privilege(%s, 'USAGE')", schema):
        raise InputError(f"into: this role may not use the schema {schema}")
    if existing and set(map(str.lower, names)) <= {each.name.lower() for each in stored(session, existing)}:
        return existing
    right = "has_schema_privilege(%s, " if existing else "has_database_privilege(current_database(), "
    if not session.value(f"SELECT {right}'CREATE')", *existing):
        raise InputError(f"into: this role may not create tables in the schema {schema}")
    return [schema]
