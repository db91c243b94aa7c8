{#- Ranges of heads, each with about `size` different pairs at most. -#}
WITH bounded AS (
    SELECT code, min_count, least(pairs, max(code) OVER (PARTITION BY segment) - code) AS pairs FROM {{ items }}
),
running AS (
    SELECT code, {{ d.div("sum(pairs) OVER (ORDER BY code ASC)", size) }} AS span
    FROM bounded
    WHERE min_count IS NOT NULL
)
SELECT min(code) AS first, max(code) AS last FROM running GROUP BY span ORDER BY span ASC
