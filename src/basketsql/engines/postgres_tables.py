"""Refills a published table on PostgreSQL. It stays the same table, so its grants, indexes and views stay."""

from typing import TYPE_CHECKING

from basketsql.errors import InputError
from basketsql.sqlgen.fragments import Sql

if TYPE_CHECKING:
    from basketsql.engines.postgres import Postgres

# Dropping a column takes these with it, without a word.
_ATTACHED = """
    SELECT attname FROM pg_attribute
    WHERE attrelid = %s::regclass AND attname = ANY (%s) AND (cardinality(attacl) > 0 OR EXISTS (
        SELECT FROM pg_depend WHERE refobjid = attrelid AND refobjsubid = attnum AND deptype = 'a'
    ))
"""


def create(engine: "Postgres", table: Sql, select: Sql, comment: str) -> None:
    engine.run(f"CREATE TABLE {table} AS\n{select}")
    engine.run(f"COMMENT ON TABLE {table} IS {engine.dialect.literal(comment)}")
    # Without this, a table that is replicated refuses DELETE.
    engine.run(f"ALTER TABLE {table} REPLICA IDENTITY FULL")


def empty(engine: "Postgres", table: Sql) -> None:
    # DELETE lets readers carry on with last night's rows, but from an old snapshot it would miss some.
    sees_commits = engine.run("SHOW transaction_isolation").fetchall()[0][0].startswith("read")
    engine.run(f"DELETE FROM {table}" if sees_commits else f"TRUNCATE {table}")


def reshape(engine: "Postgres", table: Sql, select: Sql) -> None:
    """Give a table the SELECT's columns. They can be added only at the end, so some may have to move."""
    old, new = engine.describe(Sql(f"SELECT * FROM {table}")), engine.describe(select)
    staying = [column for column in old if column in new]
    same = next((n for n, column in enumerate(staying) if column != new[n]), len(staying))
    dropped = [column.name for column in old if column not in new[:same]]
    moved = [column.name for column in new if column.name in dropped]
    for (name,) in engine.run(_ATTACHED, table, moved).fetchall():
        raise InputError(
            f"into: with these options the column {name} of {table} must be made anew, which would lose "
            f"its index, constraint or grant; drop that, or choose another name"
        )
    changes = [f"DROP COLUMN {engine.dialect.identifier(name)}" for name in dropped]
    for column in new[same:]:
        collation = ' COLLATE "C"' if column.type in ("text", "text[]") else ""
        changes.append(f"ADD COLUMN {engine.dialect.identifier(column.name)} {column.type}{collation}")
    if changes:
        engine.run(f"ALTER TABLE {table} {', '.join(changes)}")
