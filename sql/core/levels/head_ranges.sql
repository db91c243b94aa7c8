{#- Ranges of heads, each with about `size` different pairs at most. `highest` is the last code that can follow one of
    a range's heads, and `pairs` is how many pairs the baskets give it, repeats and all. -#}
WITH bounded AS (
    SELECT code, count, min_count, pairs, max(code) OVER (PARTITION BY segment) AS highest FROM {{ items }}
),
running AS (
    SELECT *, {{ d.div("sum(least(pairs, highest - code)) OVER (ORDER BY code ASC)", size) }} AS span
    FROM bounded
    WHERE min_count IS NOT NULL
)
SELECT min(code) AS first, max(code) AS last, max(highest) AS highest, sum(pairs) AS pairs, max(count) AS commonest
FROM running
GROUP BY span
ORDER BY span ASC
