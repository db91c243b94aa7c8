{#- The least count that each segment may go down to. -#}
SELECT segment, min(min_count) AS bar, false AS is_settled FROM {{ items }} GROUP BY segment HAVING min(min_count) IS NOT NULL
