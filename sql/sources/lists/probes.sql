{#- Whether a text column holds lists. -#}
{% import "lists/syntax.sql" as syntax %}

{#- Whether the first cell that holds anything spells a list. -#}
{% macro first_cell(column, rows) %}
SELECT {{ syntax.is_list(column) }} AS is_list FROM {{ rows }} AS rows WHERE {{ column }} <> '' LIMIT 1
{% endmacro %}

{#- Whether a column holds lists, and not names such as [promo]; and a cell that cannot be read as one. -#}
{% macro signs(column, rows) %}
SELECT
    count_if(is_list) * 2 >= count(*) AND bool_or(is_list AND regexp_matches(cell, '[,''"]|\d \d')) AS are_lists,
    min(cell) FILTER (NOT (is_list AND {{ syntax.is_readable("cell") }})) AS unreadable
FROM (SELECT {{ column }} AS cell, {{ syntax.is_list(column) }} AS is_list FROM {{ rows }} AS rows)
WHERE cell <> ''
{% endmacro %}
