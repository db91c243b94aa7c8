{#- Ranges of sequences that about `size` customers support between them. -#}
SELECT min(id) AS first, max(id) AS last, CAST(sum(count) AS BIGINT) AS supporters
FROM (
    SELECT id, count, (sum(count) OVER (ORDER BY id ASC) - count) // {{ size }} AS batch FROM {{ level }}
) AS running
GROUP BY batch
ORDER BY batch ASC
