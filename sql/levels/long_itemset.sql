{#- A quick proof that a run must explode: baskets that end in the same n common items, often enough.
    Every subset that keeps the head is then frequent. -#}
SELECT items.segment
FROM (
    SELECT codes[-{{ length }}:] AS ending, {{ m.tally(is_merged) }} AS count
    FROM {{ baskets }}
    WHERE len(codes) >= {{ length }}
    GROUP BY 1
) AS endings
JOIN {{ items }} AS items ON items.code = ending[1]
WHERE endings.count >= items.min_count
ORDER BY 1
LIMIT 1
