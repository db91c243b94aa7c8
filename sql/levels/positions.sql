{#- Numbers the baskets of each head (or segment) and power from 0: a basket's position is its bit. Stored once,
    since two evaluations number them differently. One sort serves both window functions, and leaves a
    head's rows together, which makes grouping them much faster. -#}
SELECT *, CAST(row_number() OVER sorted - rank() OVER sorted AS INTEGER) AS position
FROM {{ baskets }} AS baskets
WHERE {{ m.in_part("lot", part) if part is defined else "true" }}
WINDOW sorted AS (ORDER BY {{ group }}, power)
