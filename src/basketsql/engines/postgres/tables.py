"""Refills a published table on PostgreSQL. It stays the same table, so its grants, indexes and views stay."""

from collections.abc import Sequence

from basketsql.engines.postgres.columns import describe
from basketsql.engines.postgres.names import DIALECT
from basketsql.engines.postgres.session import Session
from basketsql.workspace import Appended, Comments, Planned, Sql

_COLUMNS = """
    SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute
    WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped
    ORDER BY attnum
"""
_COMMENTS = """
    SELECT attname, comment FROM pg_attribute, col_description(attrelid, attnum) AS comment
    WHERE attrelid = %s::regclass AND attnum > 0 AND comment IS NOT NULL
"""


def is_owner(session: Session, table: Sql) -> bool:
    return bool(
        session.value("SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = %s::regclass", table)
    )


def must_truncate(session: Session) -> bool:
    """DELETE lets readers carry on with last night's rows, but from an old snapshot it would miss some."""
    return not session.value("SHOW transaction_isolation").startswith("read")


def changes(session: Session, table: Sql, new: Sequence[Planned]) -> tuple[list[str], Sequence[Planned]]:
    """The columns to drop and to add. They can be added only at the end, so some may have to move."""
    old = dict(session.rows(_COLUMNS, table))
    unchanged = {each.name for each in new if each.name in old and each.type in (None, old[each.name])}
    staying = [name for name in old if name in unchanged]
    same = next((n for n, name in enumerate(staying) if name != new[n].name), len(staying))
    return [name for name in old if name not in staying[:same]], new[same:]


def column_comments(session: Session, table: Sql) -> dict[str, str]:
    return dict(session.rows(_COMMENTS, table))


def label(session: Session, table: Sql, comments: Comments, written: str | None) -> None:
    if not is_owner(session, table):
        return
    if written != comments.table:
        session.run(f"COMMENT ON TABLE {table} IS {DIALECT.literal(comments.table)}")
    for name, text in comments.unlike(column_comments(session, table)).items():
        session.run(f"COMMENT ON COLUMN {table}.{DIALECT.identifier(name)} IS {DIALECT.literal(text)}")


def create(session: Session, table: Sql, select: Sql) -> None:
    session.run(f"CREATE TABLE {table} AS\n{select}")
    # Without this, a table that is replicated refuses DELETE.
    session.run(f"ALTER TABLE {table} REPLICA IDENTITY FULL")


def refill(session: Session, table: Sql, select: Sql) -> None:
    session.run(f"TRUNCATE {table}" if must_truncate(session) else f"DELETE FROM {table}")
    dropped, added = changes(
        session, table, [Planned(each.name, each.type) for each in describe(session, select)]
    )
    _alter(session, table, dropped, added)
    _insert(session, table, select)


def append(session: Session, table: Sql, added: Appended) -> None:
    known = dict(session.rows(_COLUMNS, table))
    gained = [
        Planned(each.name, each.type) for each in describe(session, added.select) if each.name not in known
    ]
    _alter(session, table, [], gained)
    if filling := added.filling(DIALECT, [each.name for each in gained]):
        session.run(f"UPDATE {table} SET {filling}")
    if added.outdated:
        session.run(f"DELETE FROM {table} WHERE {added.outdated}")
    _insert(session, table, added.select)


def _alter(session: Session, table: Sql, dropped: Sequence[str], added: Sequence[Planned]) -> None:
    steps = [f"DROP COLUMN {DIALECT.identifier(name)}" for name in dropped]
    for column in added:
        collation = ' COLLATE "C"' if column.type in ("text", "text[]") else ""
        steps.append(f"ADD COLUMN {DIALECT.identifier(column.name)} {column.type}{collation}")
    if steps:
        session.run(f"ALTER TABLE {table} {', '.join(steps)}")


def _insert(session: Session, table: Sql, select: Sql) -> None:
    names = ", ".join(DIALECT.identifier(name) for name, *_ in session.fields(select))
    session.run(f"INSERT INTO {table} ({names})\n{select}")
