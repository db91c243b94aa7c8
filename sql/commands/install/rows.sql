{#- The only step that sees the user's table, so no name of theirs can meet one of ours. -#}
{% macro is_a_name(value) -%}
(count(DISTINCT {{ value }}) = 1 AND bool_and(list_contains(#3, lower(CAST({{ value }} AS VARCHAR)))))
{%- endmacro %}
SELECT given.key_1, given.item, true AS gives_item
FROM (
    SELECT #1 AS key_1, #2 AS item
    FROM (SELECT basketsql_basket, basketsql_item FROM query_table(basketsql_table)) AS selected
) AS given
WHERE CASE
    WHEN typeof(given.item) LIKE '%]' THEN error('the item is a LIST; pass unnest(it)')
    -- A quoted column is the same text on every row: its own name.
    WHEN (
        SELECT {{ is_a_name("#1") }}
            OR {{ is_a_name("#2") }}
        FROM (SELECT basketsql_basket, basketsql_item FROM query_table(basketsql_table) LIMIT 2000) AS sample,
            (SELECT [UNPACK(lower(alias(COLUMNS(*))))] FROM query_table(basketsql_table) LIMIT 1) AS names
    ) THEN error('write the basket and item columns without single quotes')
    ELSE true
END
