{#- Each period is mined as a segment, after any `by` columns. -#}

{#- An expression: which periods a row is in, or NULL. -#}
{% macro of_row(before, after) %}
CASE WHEN {{ before }} AND {{ after }} THEN 'both' WHEN {{ before }} THEN 'before' WHEN {{ after }} THEN 'after' END
{% endmacro %}

{#- A row once for each period that it is in. -#}
{% macro rows(rows, place) %}
{% for period in ["before", "after"] %}
SELECT *, {{ d.text(period | literal) }} AS segment_{{ place }} FROM {{ rows }} AS rows
WHERE periods IN ({{ period | literal }}, 'both')
{{ "UNION ALL" if loop.first else "" }}
{% endfor %}
{% endmacro %}

{#- Each segment with its `pair`: the number that it shares with the other period's.

    Reads: segments.
    Makes: segment, segment_n, total, rows, skipped, period, pair, n_before, n_after.
    A row is one period of one segment. -#}
{% macro segments(layout, segments) %}
{% set by = "PARTITION BY " ~ m.numbered("segment", layout.segments - 1) if layout.segments > 1 else "" %}
{% set period = "segment_" ~ layout.segments %}
SELECT
    *, {{ period }} AS period, min(segment) OVER ({{ by }}) AS pair,
    max(CASE WHEN {{ period }} = 'before' THEN total ELSE 0 END) OVER ({{ by }}) AS n_before,
    max(CASE WHEN {{ period }} = 'after' THEN total ELSE 0 END) OVER ({{ by }}) AS n_after
FROM {{ segments }}
{% endmacro %}

{#- The baskets of each period, and how many segments have some in only one. -#}
{% macro totals(segments) %}
SELECT
    coalesce(sum(n_before), 0) AS baskets_before, coalesce(sum(n_after), 0) AS baskets_after,
    count(*) FILTER (WHERE (n_before = 0) <> (n_after = 0)) AS one_sided
FROM {{ segments }}
WHERE segment = pair
{% endmacro %}

{#- How many baskets have rows in both periods. -#}
{% macro overlap(layout) %}
{% set period = "segment_" ~ layout.segments %}
SELECT count(*) AS baskets
FROM (
    SELECT 1 AS one FROM {{ layout.rows }} AS rows
    WHERE {{ m.has_key(layout) }}
    GROUP BY {{ m.leading("segment", layout.segments - 1) }}{{ m.numbered("key", layout.keys) }}
    HAVING min({{ period }}) <> max({{ period }})
) AS shared
{% endmacro %}

{% macro is_in(layout, period) %}segment_{{ layout.segments }} = {{ period | literal }}{% endmacro %}
