{#- Level 1: each code with its exact count. `rows`, `pairs` and `longest` (the baskets that hold it, and
    the items after it in them) size the work to come. -#}
WITH placed AS (
    SELECT power, unnest(codes) AS code, unnest(range(len(codes) - 1, -1, -1)) AS following FROM {{ baskets }}
),
counted AS (
    SELECT
        code, {{ m.tally(is_merged) }} AS count, count(*) AS rows, CAST(sum(following) AS BIGINT) AS pairs,
        max(following) + 1 AS longest, bit_count(bit_or(CAST(1 AS BIGINT) << power)) AS powers
    FROM placed
    GROUP BY code
)
SELECT
    codes.* REPLACE (CASE WHEN count >= min_count THEN min_count END AS min_count),
    counted.* EXCLUDE (code)
FROM {{ codes }} AS codes
JOIN counted USING (code)
