{#- Numbers each head's own baskets from 0, for each power: a basket's position is its bit. Stored once,
    since two evaluations number them differently. One sort serves both window functions and leaves a
    head's rows together, which makes grouping them much faster. -#}
SELECT *, CAST(row_number() OVER sorted - rank() OVER sorted AS INTEGER) AS position
FROM {{ suffixes }} AS suffixes
WINDOW sorted AS (ORDER BY head, power)
