{#- Each item of a basket once. count(DISTINCT) would ignore the key's collation in DuckDB 1.5. -#}
SELECT key_1, item, 0 AS kind FROM {{ layout.entries }} AS entries GROUP BY key_1, item
