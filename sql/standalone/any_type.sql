{#- Expressions for values whose type is known only when the statement runs. -#}

{% macro without_nan(value, dialect, otherwise) -%}
{% if dialect == "postgres" %}
{% set may_be_nan = "pg_typeof({}) IN ('real', 'double precision', 'numeric')".fill(value) %}
{% else %}
{% set may_be_nan = "lower(typeof({})) IN ('float', 'double')".fill(value) %}
{% endif %}
CASE
        WHEN {{ may_be_nan }}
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

{#- Whether an option's text is this item, read as the item's type: 1 is 1.0, but 1.5 is not 2. -#}
{% macro is_named(item, text, dialect) -%}
{% set same_number = "{} = {}".fill(d.try_number(text), d.try_number(d.text(item))) %}
{% if dialect == "duckdb" %}
TRY(cast_to_type({{ text }}, {{ item }})) = {{ item }}
        AND (typeof({{ item }}) IN ('FLOAT', 'VARCHAR') OR coalesce({{ same_number }}, true))
{%- elif dialect == "postgres" %}
CASE
        WHEN pg_typeof({{ item }}) IN ('smallint', 'integer', 'bigint', 'numeric', 'real', 'double precision')
            THEN {{ same_number }}
        ELSE false
    END OR {{ d.text(item) }} = {{ text }}
{%- else %}
CASE
        WHEN typeof({{ item }}) IN ('float', 'double') THEN {{ same_number }}
        -- Long ids are one number as DOUBLEs.
        WHEN typeof({{ item }}) RLIKE '^(tinyint|smallint|int|bigint|decimal.*)$' THEN {{ same_number }}
            AND TRY_CAST({{ text }} AS DECIMAL(38, 0)) = TRY_CAST({{ d.text(item) }} AS DECIMAL(38, 0))
        ELSE false
    END OR {{ d.text(item) }} = {{ text }}
{%- endif %}
{%- endmacro %}
