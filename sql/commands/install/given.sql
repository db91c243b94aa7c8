{#- The only steps that see a macro's arguments. They name no column, so none of the user's can meet one of ours. -#}

{#- `columns` has each parameter that stands for a column, by our name for that column. -#}
{% macro rows(columns) %}
{% set selected %}SELECT {{ columns.values() | joined }} FROM query_table(source){% endset %}
basketsql_given AS NOT MATERIALIZED (
    SELECT given.*, true AS gives_item
    FROM ({{ selected }}) AS given ({{ columns | joined }})
    WHERE CASE
        WHEN typeof(given.item) LIKE '%]' THEN error('the item is a LIST; pass unnest(it)')
        -- A quoted column is a constant, whose name keeps its quotes.
        WHEN (
            SELECT list_contains([UNPACK(left(alias(COLUMNS(*)), 1))], '''') FROM ({{ selected }} LIMIT 1)
        ) THEN error('write the names of columns without single quotes')
        ELSE true
    END
)
{% endmacro %}

{#- Each of `values` is an item, or its label. -#}
{% macro texts(values) %}
basketsql_texts AS (
    SELECT {{ d.any_text("given.value") | indented }} COLLATE "C" AS text FROM (SELECT {{ values }}) AS given (value)
)
{% endmacro %}

{#- The tables that `related` published. A last quote stays last. -#}
{% macro published() %}
{% for ending in ["related", "items"] %}
basketsql_given_{{ ending }} AS NOT MATERIALIZED (FROM query_table(regexp_replace(name, '"?$', '_{{ ending }}\0'))),
{% endfor %}
basketsql_choices AS (SELECT CAST(skip_unknown AS BOOLEAN) AS skips)
{% endmacro %}
