{#- Whether DuckDB can hold a server's values in their own type. -#}

{#- How many places a column of decimals that came as text needs, and whether DuckDB can hold them. -#}
{% macro decimal_places(column, rows) %}
SELECT
    coalesce(max(length(split_part(written, '.', 2))), 0) AS places,
    coalesce(
        bool_and(regexp_full_match(written, '-?[0-9.]+')) AND places + max(length(split_part(written, '.', 1))) <= 38,
        true
    ) AS fits
FROM {{ _cells(column, rows) }} AS cells
{% endmacro %}

{#- Whether DuckDB reads a column of dates or times that came as text as the server meant them. Engines write
    years before 1 and after 9999 in different ways. -#}
{% macro times_fit(column, rows) %}
SELECT
    coalesce(
        bool_and(regexp_full_match(written, '\d{4}-\d\d-\d\d( [0-9:]+(\.\d{1,6})?(\+00)?)?|-?infinity')), true
    ) AS fits
FROM {{ _cells(column, rows) }} AS cells
{% endmacro %}

{#- Whether lists of lists that came as JSON hold only whole numbers. -#}
{% macro holds_integers(column, rows) %}
SELECT bool_and(regexp_full_match({{ column.name | identifier }}, '([][, ]+-?\d{1,18})*\]*')) AS fits FROM {{ rows }}
{% endmacro %}

{#- A row for each value of a column, or for each element if it holds lists. -#}
{% macro _cells(column, rows) -%}
{% set name = column.name | identifier %}
(
    SELECT {% if column.element %}unnest({{ name }}, recursive := true){% else %}{{ name }}{% endif %} AS written
    FROM {{ rows }}
)
{%- endmacro %}
