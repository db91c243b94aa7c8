"""Queries that find what would stop publishing on PostgreSQL, or be lost by it."""

# tgtype's bits: 2 BEFORE, 4 INSERT, 8 DELETE, 32 TRUNCATE. ev_type: 3 INSERT, 4 DELETE.
HAZARDS = """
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
ATTACHED = """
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
