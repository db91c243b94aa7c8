{#- Small pieces of the installed macros. -#}

{% macro all_itemsets(codes, expanded) %}
SELECT segment, [code] AS codes, count FROM {{ codes }}
UNION ALL
SELECT segment, codes, expanded.count FROM {{ expanded }} AS expanded JOIN {{ codes }} ON code = codes[1]
{% endmacro %}

{#- An export drops the comment. The first two releases' macros are then known by their parameters. -#}
{% macro stored_macros(schema, names) %}
SELECT
    function_name AS name, comment,
    parameters[:3] = ['basketsql_table', 'basketsql_basket', 'basketsql_item']
        OR contains(macro_definition, 'basketsql_given') AS looks_ours
FROM duckdb_functions()
WHERE database_name = {{ schema[0] | literal }} AND schema_name = {{ schema[1] | literal }}
    AND lower(function_name) IN ({{ names | map("literal") | joined }})
{% endmacro %}

{#- The items that some texts name, by value or else by label. Each text is cast once, to the items' type. -#}
{% macro named(items, skips) %}
WITH by_value AS (
    SELECT item, text
    FROM (
        SELECT text, TRY(cast_to_type(text, example)) AS value
        FROM basketsql_texts, (SELECT item AS example FROM {{ items }} LIMIT 1) AS first
    ) AS typed
    JOIN {{ items }} ON item = value
    WHERE {{ d.is_named("item", "text") }}
),
named AS (
    SELECT * FROM by_value
    UNION
    SELECT item, text FROM {{ items }} JOIN basketsql_texts ON label = text ANTI JOIN by_value USING (text)
)
SELECT DISTINCT item
FROM basketsql_texts
LEFT JOIN named USING (text)
WHERE CASE
    WHEN item IS NOT NULL THEN true
    WHEN {{ skips }} THEN false
    ELSE error(concat('no item or label is ', coalesce('''' || text || '''', 'NULL')))
END
{% endmacro %}
