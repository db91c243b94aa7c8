{#- How much data a run has, for the load guard to compare with the last run's. -#}

{#- A list or a wide row gives several items, and each counts. Parents and classes do not. -#}
{% macro _item_rows() %}coalesce(sum(rows) FILTER (WHERE kind = 0 AND item IS NOT NULL), 0){% endmacro %}

{% macro item_rows(counts) %}
SELECT {{ _item_rows() }} AS item_rows FROM {{ counts }}
{% endmacro %}

{#- The rows on which each of these columns is filled in. -#}
{% macro filled(rows, columns) %}
SELECT {% for column in columns %}count({{ column }}) AS {{ column }}{{ "" if loop.last else ", " }}{% endfor +%}
FROM {{ rows }} AS rows
{% endmacro %}

{% macro largest_segments(layout, segments, counts, most) %}
SELECT
{% for column in layout.segment_columns %}
    {{ m.as_text("segment_" ~ loop.index, column) }} AS segment_{{ loop.index }},
{% endfor %}
    total AS baskets, coalesce(item_rows, 0) AS item_rows
FROM {{ segments }} AS segments
LEFT JOIN (SELECT segment, {{ _item_rows() }} AS item_rows FROM {{ counts }} GROUP BY segment) AS counted
    USING (segment)
WHERE total > 0
ORDER BY total DESC, segment ASC
LIMIT {{ most }}
{% endmacro %}

{% macro days(days) %}
SELECT baskets, is_thin FROM {{ days }} ORDER BY day_number ASC
{% endmacro %}
