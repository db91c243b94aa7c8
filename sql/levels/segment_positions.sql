{#- Numbers the baskets of each segment and power from 0: a basket's position is its bit. -#}
SELECT *, CAST(row_number() OVER (PARTITION BY segment, power) - 1 AS INTEGER) AS position
FROM {{ baskets }}
WHERE {{ m.in_slice(baskets, part) }}
