{#- Every sequence that is one item shorter than one of these. Under max_gap these may be infrequent and
    still hold frequent ones, so the next round starts from them too. -#}
{% import "sequences/macros.sql" as sequence %}
SELECT DISTINCT {{ sequence.without("steps", "place") }} AS steps
FROM (
    SELECT steps, unnest(range(1, len(steps) + 1)) AS place
    FROM (SELECT steps FROM {{ level }}{{ " UNION SELECT steps FROM {}".fill(covered) if covered else "" }}) AS longer
) AS removals
