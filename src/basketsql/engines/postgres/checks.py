"""Finds what would stop publishing on PostgreSQL, or be lost by it."""

from collections.abc import Sequence

from basketsql.engines.postgres import tables as postgres_tables
from basketsql.engines.postgres.session import Session
from basketsql.errors import InputError
from basketsql.workspace import Planned, Sql

_MOST_COLUMNS = 1600
# tgtype's bits: 2 BEFORE, 4 INSERT, 8 DELETE, 32 TRUNCATE. ev_type: 3 INSERT, 4 DELETE.
_HAZARDS = """
    WITH ours AS (SELECT *, %s AS is_emptied FROM pg_class WHERE oid = %s::regclass)
    SELECT 'is a materialized view' FROM ours WHERE relkind = 'm'
    UNION ALL
    SELECT 'has row-level security that applies to this role' FROM ours WHERE row_security_active(oid)
    UNION ALL
    SELECT format('is the target of the foreign key %%I of %%s', conname, conrelid::regclass)
    FROM ours JOIN pg_constraint ON confrelid = ours.oid
    WHERE is_emptied
    UNION ALL
    SELECT format('has the child table %%s', inhrelid::regclass)
    FROM ours JOIN pg_inherits ON inhparent = ours.oid
    WHERE is_emptied
    UNION ALL
    SELECT format('has the trigger %%I', tgname)
    FROM ours JOIN pg_trigger ON tgrelid = ours.oid
    WHERE NOT tgisinternal AND tgenabled <> 'D'
        AND CASE WHEN is_emptied THEN tgtype & (4 + 8 + 32) <> 0 ELSE tgtype & (2 + 4) = 2 + 4 END
    UNION ALL
    SELECT format('has the rule %%I', rulename)
    FROM ours JOIN pg_rewrite ON ev_class = ours.oid
    WHERE ev_enabled <> 'D'
        AND CASE WHEN is_emptied THEN ev_type IN ('3', '4') ELSE ev_type = '3' AND is_instead END
    UNION ALL
    SELECT format('has no replica identity, but is in the publication %%I', pubname)
    FROM ours
    JOIN pg_namespace ON pg_namespace.oid = relnamespace
    JOIN pg_publication_tables ON (schemaname, tablename) = (nspname, relname)
    JOIN pg_publication USING (pubname)
    WHERE is_emptied AND pubdelete AND pg_get_replica_identity_index(ours.oid) IS NULL AND relreplident <> 'f'
    UNION ALL
    -- Columns that a user adds to NAME_runs come after format_version.
    SELECT format('has the column %%I, which is NOT NULL and has no default', added.attname)
    FROM ours
    JOIN pg_attribute AS last ON last.attrelid = ours.oid AND last.attname = 'format_version'
    JOIN pg_attribute AS added ON added.attrelid = ours.oid AND added.attnum > last.attnum
    WHERE NOT is_emptied AND added.attnotnull AND NOT added.atthasdef AND added.attidentity = ''
"""
# Dropping a column takes these with it, mostly without a word.
_ATTACHED = """
    SELECT attname, attached
    FROM pg_attribute, LATERAL (
        SELECT coalesce('the view ' || ev_class::regclass, pg_describe_object(classid, objid, objsubid))
        FROM pg_depend
        LEFT JOIN pg_rewrite ON classid = 'pg_rewrite'::regclass AND pg_rewrite.oid = objid AND ev_type = '1'
        WHERE refclassid = 'pg_class'::regclass AND refobjid = attrelid AND refobjsubid = attnum
        UNION ALL SELECT 'a grant' WHERE cardinality(attacl) > 0
        UNION ALL SELECT 'a NOT NULL constraint' WHERE attnotnull
        UNION ALL SELECT 'a parent table' WHERE attinhcount > 0
    ) AS found (attached)
    WHERE attrelid = %s::regclass AND attname = ANY (%s)
    ORDER BY attnum, attached
"""


def check_session(session: Session) -> None:
    if session.value("SHOW transaction_read_only") == "on":
        raise InputError("into: this session is read-only, so nothing can be published from it")


def _check_columns(session: Session, table: Sql, planned: Sequence[Planned]) -> None:
    dropped, added = postgres_tables.changes(session, table, planned)
    if not (dropped or added):
        return
    if not postgres_tables.is_owner(session, table):
        raise InputError(
            f"into: with these options the columns of {table} change, which only its owner may do; "
            f"run as the owner, or choose another name"
        )
    for name, attached in session.rows(_ATTACHED, table, dropped):
        raise InputError(
            f"into: with these options the column {name} of {table} is dropped or made anew, and {attached} "
            f"depends on it; remove that, or choose another name"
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


def check_table(session: Session, table: Sql, planned: Sequence[Planned] | None, *, locks: bool) -> None:
    """`planned` is None for a table that is only added to."""
    rights = ["INSERT"]
    if planned is not None:
        rights.append("TRUNCATE" if postgres_tables.must_truncate(session) else "DELETE")
    for right in rights:
        if not session.value("SELECT has_table_privilege(%s, %s)", table, right):
            raise InputError(
                f"into: this role has no {right} right on {table}; grant it, or choose another name"
            )
    if locks and planned is not None:
        # Readers carry on, but nobody can add a foreign key or a trigger between this check and the DELETE.
        session.run(f"LOCK TABLE {table} IN ROW EXCLUSIVE MODE")
    for (hazard,) in session.rows(_HAZARDS, planned is not None, table):
        raise InputError(
            f"into: {table} {hazard}, so it cannot be written safely; change that, or choose another name"
        )
    if planned is not None:
        _check_columns(session, table, planned)
