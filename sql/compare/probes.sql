{#- Small pieces of a comparison. -#}

{#- An expression: a row once for each period that it is in. -#}
{% macro period_of_row(before, after) %}
unnest(
    list_filter(
        [CASE WHEN {{ before }} THEN 'before' END, CASE WHEN {{ after }} THEN 'after' END],
        lambda period: period IS NOT NULL
    )
)
{% endmacro %}

{% macro totals(layout, segments) %}
SELECT segment_{{ layout.segments }} AS period, sum(total) AS baskets FROM {{ segments }} GROUP BY 1
{% endmacro %}

{#- How many segments have baskets in only one period. -#}
{% macro one_sided(segments) %}
SELECT count(*) AS segments
FROM (SELECT pair FROM {{ segments }} GROUP BY pair HAVING count(*) FILTER (WHERE total > 0) = 1) AS lonely
{% endmacro %}
