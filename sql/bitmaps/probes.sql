{#- Small questions that size the bitmaps and the work on them. -#}

{#- How many bits the bitmaps typically need for each doublings. -#}
{% macro typical_length(level, items, baskets) %}
{% if level is defined %}
SELECT avg({{ m.real("rows") }} / weights) AS bits
FROM {{ level }} AS level
JOIN {{ items }} AS items ON items.code = level.prefix
{% else %}
SELECT avg(rows) AS bits FROM (SELECT count(*) AS rows FROM {{ baskets }} GROUP BY segment, doublings) AS groups
{% endif %}
{% endmacro %}

{% macro part_counts(wanted) %}
SELECT {{ d.len("wanted.parts") }} AS parts FROM {{ wanted }} AS wanted GROUP BY 1 ORDER BY 1 ASC
{% endmacro %}
