{#- The only steps that see a macro's arguments. They name no column, so none of the user's can meet one of ours. -#}

{#- How DuckDB names the column of a text, or of a row or list of texts. -#}
{% set _QUOTED = "((main\\.)?.?(row|list_value).?)?[\\[(]?'[^']*'(, '[^']*')*[\\])]?" %}

{#- `columns` has each parameter that stands for a column, by our name for that column. -#}
{% macro rows(columns) %}
{% set selected %}SELECT {{ columns.values() | joined }} FROM query_table(source){% endset %}
basketsql_given AS NOT MATERIALIZED (
    SELECT given.* REPLACE (
        -- A key such as (store, receipt) is no key if a part of it is NULL.
        CASE
            WHEN NOT regexp_matches(typeof(given.key_1), '^(STRUCT|TUPLE)') THEN given.key_1
            WHEN NOT list_contains(
                json_type(to_json(given.key_1), '$.*') || json_type(to_json(given.key_1), '$[*]'), 'NULL'
            ) THEN given.key_1
        END AS key_1
    ), true AS gives_item
    FROM ({{ selected }}) AS given ({{ columns | joined }})
    WHERE CASE
        WHEN typeof(given.item) LIKE '%]' THEN error('the item is a LIST; pass unnest(it)')
        -- A quoted column is a constant, whose name keeps its quotes.
        WHEN (
            SELECT list_bool_or([UNPACK(regexp_full_match(alias(COLUMNS(*)), {{ _QUOTED | literal }}))])
            FROM ({{ selected }} LIMIT 1)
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
