{#- The first three parameters' names also show that a macro is ours, once an export has dropped its comment. -#}
CREATE OR REPLACE MACRO {{ name }}(
    basketsql_table, basketsql_basket, basketsql_item,
    min_support := NULL, {{ "min_confidence := 0.1, " if has_rules else "" }}min_count := NULL, max_length := NULL,
    max_itemsets := {{ defaults.max_itemsets }}{% if has_rules %}, max_rules := {{ defaults.max_rules }}{% endif +%}
) AS TABLE
{{ select }};

COMMENT ON MACRO TABLE {{ name }} IS {{ comment | literal }}
