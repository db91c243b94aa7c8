{#- How many segments need a deeper search, and the fewest answers that one of them has. -#}
SELECT
    count(*) FILTER (WHERE NOT is_settled) AS unsettled,
    min(coalesce(answers, 0)) FILTER (WHERE NOT is_settled) AS answers,
    min(bar) AS min_count
FROM {{ bars }}
LEFT JOIN (SELECT segment, count(*) AS answers FROM {{ ranked }} AS ranked GROUP BY segment) AS answered USING (segment)
