{#- Numbers the baskets of each segment and power from 0: a basket's position is its bit. -#}
SELECT *, {{ d.position("segment", "codes", baskets.rows) }} AS position
FROM {{ baskets }}
WHERE {{ m.in_slice(baskets, part) }}
