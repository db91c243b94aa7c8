{#- Small pieces of the installed macros. -#}

{% macro all_itemsets(codes, expanded) %}
SELECT segment, [code] AS codes, count FROM {{ codes }}
UNION ALL
SELECT 1, codes, count FROM {{ expanded }}
{% endmacro %}

{% macro stored_macros(schema, names) %}
SELECT
    function_name AS name, comment,
    parameters[:3] = ['basketsql_table', 'basketsql_basket', 'basketsql_item'] AS has_our_parameters
FROM duckdb_functions()
WHERE database_name = {{ schema[0] | literal }} AND schema_name = {{ schema[1] | literal }}
    AND lower(function_name) IN ({{ names | map("literal") | joined }})
{% endmacro %}
