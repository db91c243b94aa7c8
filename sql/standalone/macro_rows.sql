{#- The only step that sees the user's table, so no name of theirs can meet one of ours. -#}
{% macro plain(value) -%}
CASE WHEN typeof({{ value }}) IN ('FLOAT', 'DOUBLE') AND CAST({{ value }} AS VARCHAR) ILIKE '%nan' THEN NULL ELSE {{ value }} END
{%- endmacro %}
SELECT {{ plain("given.key_1") }} AS key_1, {{ plain("given.item") }} AS item, true AS gives_item
FROM (
    SELECT #1 AS key_1, #2 AS item
    FROM (SELECT basketsql_basket, basketsql_item FROM query_table(basketsql_table)) AS selected
) AS given
WHERE CASE WHEN typeof(given.item) LIKE '%]' THEN error('the item is a LIST; pass unnest(it)') ELSE true END
