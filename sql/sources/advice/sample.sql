{#- The rows from which a source's columns are judged, as text: its first rows, and then runs of 200 from further
    on, since a table may be sorted by day, by store or by item.

    Reads: relation.
    Makes: line, cell_n.
    A row is one row of the source. -#}
SELECT
    line
{% for name in names %}
    , nullif(trim({{ d.text("cell_" ~ loop.index) }}), '') AS cell_{{ loop.index }}
{% endfor %}
FROM (
    SELECT {{ d.any_id() }} AS line, *
    FROM (
        SELECT
        {% for name in names %}
            {{ name | identifier }} AS cell_{{ loop.index }},
        {% endfor %}
            {{ where or "true" }} AS is_picked
        FROM {{ relation }}
        LIMIT {{ reach }}
    ) AS reached
) AS numbered
WHERE is_picked AND (line <= {{ head }} OR line % 10000 < 200)
