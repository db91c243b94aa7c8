{#- Drops the sequences that lie inside another. -#}
{% import "sequences/steps.sql" as sequence %}

{% macro all_levels(levels) %}
{% for level in levels %}
SELECT steps, count FROM {{ level }}{{ "" if loop.last else " UNION ALL" }}
{% endfor %}
{% endmacro %}

{#- Every sequence that is one item shorter than one of these. -#}
{% macro shortened(level) %}
SELECT DISTINCT {{ sequence.without("steps", "place") }} AS steps
FROM (SELECT steps, unnest(range(1, len(steps) + 1)) AS place FROM {{ level }}) AS removals
{% endmacro %}

{% macro uncovered(level, covered) %}
SELECT * FROM {{ level }} ANTI JOIN {{ covered }} USING (steps)
{% endmacro %}
