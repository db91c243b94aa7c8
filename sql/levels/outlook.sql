{#- How many of a level's itemsets are implied, and how many rows joining the others would give. -#}
SELECT coalesce(sum(implied), 0) AS implied, coalesce(sum({{ d.int_div("siblings * (siblings - 1)", 2) }}), 0) AS joined
FROM (
    SELECT count(*) FILTER (WHERE is_implied) AS implied, count(*) FILTER (WHERE NOT is_implied) AS siblings
    FROM {{ level }}
    GROUP BY prefix
) AS prefixes
