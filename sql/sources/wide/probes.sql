{#- Small questions about the columns of a one-hot table. -#}
{% import "wide/cells.sql" as words %}

{#- For each column of a one-hot table, the rows in which it says yes. -#}
{% macro held_cells(cells, rows) %}
SELECT
    count(*) AS rows
{% for cell in cells %}
    , count(CASE WHEN {{ words.is_held("cell_" ~ cell.place, cell.column) }} THEN 1 END) AS cell_{{ cell.place }}
{% endfor %}
FROM {{ rows }} AS rows
{% endmacro %}

{#- How like an id a column is: its whole numbers, its different ones, and the largest. -#}
{% macro cell_numbers(place, rows) %}
SELECT count(*) FILTER (WHERE number = floor(number)) AS whole, count(DISTINCT number) AS different, max(number) AS most
FROM (SELECT {{ d.try_number(d.text("cell_" ~ place)) }} AS number FROM {{ rows }} AS rows) AS numbers
{% endmacro %}

{#- For each text column of a one-hot table, a value that says neither yes nor no. -#}
{% macro unclear_cells(places, rows) %}
SELECT
{% for place in places %}
    {% set value = "cell_" ~ place %}
    min(
        CASE WHEN {{ words.is_unclear(value) }} THEN {{ d.text(value) }} END
    ) AS {{ value }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ rows }} AS rows
{% endmacro %}

{#- Whether a one-hot column is unclear in just one row, in which nothing says yes or no: a row of units. -#}
{% macro stray_row(cells, place, rows) %}
SELECT count(*) FILTER (WHERE is_unclear) = 1 AND count(*) FILTER (WHERE is_unclear AND NOT has_answer) = 1 AS is_alone
FROM (
    SELECT
        {{ words.is_unclear("cell_" ~ place) }} AS is_unclear,
        coalesce(false
        {% for cell in cells[:100] %}
            {% set value = "cell_" ~ cell.place %}
            OR ({{ words.word(value) }} <> '' AND NOT ({{ words.is_unclear(value) }}))
        {% endfor %}
        , false) AS has_answer
    FROM {{ rows }} AS rows
) AS judged
{% endmacro %}
