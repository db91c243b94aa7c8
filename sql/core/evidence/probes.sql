{#- Small questions about values and batches. -#}

{#- A bound on any sum of values, and how many rows that give an item have a value under 0. -#}
{% macro magnitude(layout) %}
SELECT
    coalesce(sum(abs({{ m.real("value") }})), 0) AS total,
    count(*) FILTER (WHERE {{ m.real("value") }} < 0 AND gives_item) AS negative
FROM {{ layout.rows }} AS rows
{% endmacro %}

{% macro batches(wanted) %}
SELECT min(id) AS first, max(id) AS last FROM {{ wanted }} GROUP BY batch ORDER BY batch ASC
{% endmacro %}
