{#- Expressions for values whose type is known only when the statement runs. -#}

{% macro without_nan(value, otherwise) -%}
CASE
        WHEN {{ d.may_be_nan(value) }}
            AND lower({{ d.text(value) }}) IN ('nan', '-nan') THEN NULL
        ELSE {{ otherwise | indented }}
    END
{%- endmacro %}

{#- On DuckDB, text that compares by its bytes; any other value is left alone. COLLATE takes only text, and a
    cast straight from one collation to another does nothing, so it goes by way of another type. NULL would
    come back from that as 'NULL'. -#}
{% macro by_bytes(value) -%}
CASE WHEN {{ value }} IS NOT NULL THEN replace_type(
        replace_type({{ value }}, CAST(NULL AS VARCHAR), CAST(NULL AS UNION(text VARCHAR))),
        CAST(NULL AS UNION(text VARCHAR)), CAST(NULL AS VARCHAR) COLLATE "C"
    ) END
{%- endmacro %}
