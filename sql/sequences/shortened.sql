{#- Every sequence that is one item shorter than one of these. -#}
{% import "sequences/macros.sql" as sequence %}
SELECT DISTINCT {{ sequence.without("steps", "place") }} AS steps
FROM (SELECT steps, unnest(range(1, len(steps) + 1)) AS place FROM {{ level }}) AS removals
