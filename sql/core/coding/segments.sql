{#- A row for each segment, with its N as `total`. A run without `by` has one segment.

    Reads: layout.rows.
    Makes: segment, segment_n, total, rows, skipped.
    A row is one segment. -#}
WITH baskets AS (
    SELECT {{ m.leading("segment", layout.segments) }}{{ m.has_key(layout) }} AS has_key, count(*) AS rows
    FROM {{ layout.rows }} AS rows
    GROUP BY {{ m.leading("segment", layout.segments) }}{{ m.numbered("key", layout.keys) }}
)
SELECT
{% if layout.segments %}
    CAST(row_number() OVER (ORDER BY {{ range(1, layout.segments + 1) | each("segment_{}") | joined(" ASC, ") }} ASC)
        AS INTEGER) AS segment,
{% else %}
    1 AS segment,
{% endif %}
    {{ m.leading("segment", layout.segments) }}
    count(*) FILTER (WHERE has_key) AS total,
    coalesce(sum(rows), 0) AS rows,
    coalesce(sum(rows) FILTER (WHERE NOT has_key), 0) AS skipped
FROM baskets
{% if layout.segments %}
GROUP BY {{ m.numbered("segment", layout.segments) }}
{% endif %}
