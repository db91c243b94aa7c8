CREATE OR REPLACE MACRO {{ name }}(
    basketsql_table, basketsql_basket, basketsql_item,
    min_support := NULL, {{ "min_confidence := 0.1, " if has_rules else "" }}min_count := NULL, max_length := NULL
) AS TABLE
{{ select }};

COMMENT ON MACRO TABLE {{ name }} IS {{ comment | literal }}
