{#- Level 1: each code with its exact count. `rows`, `pairs` and `longest` (the baskets that hold it, and
    the items after it in them) size the work to come. -#}
WITH placed AS (
    SELECT doublings, {{ d.len("codes") }} AS size, {{ d.each_placed("codes", "code") }} FROM {{ baskets }}
),
counted AS (
    SELECT
        code, {{ m.count_baskets(is_merged) }} AS count, count(*) AS rows, CAST(sum(size - place) AS BIGINT) AS pairs,
        max(size - place) + 1 AS longest, {{ d.ones("bit_or({})".fill(m.bit("doublings"))) }} AS weights
    FROM placed
    GROUP BY code
)
SELECT codes.*, CASE WHEN count >= needed_as_head THEN needed_as_head END AS min_count, count, rows, pairs, longest, weights
FROM {{ codes }} AS codes
JOIN counted ON counted.code = codes.code
