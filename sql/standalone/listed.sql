{#- baskets/listed.sql for DuckDB, without a lambda's index: dialect_compatibility_mode changes where that starts. -#}
SELECT 1 AS segment, CAST(0 AS SMALLINT) AS power, list_sort(list_distinct(list(code)), 'ASC') AS codes
FROM {{ entries }} AS entries
GROUP BY {{ m.numbered("key", layout.keys) }}
