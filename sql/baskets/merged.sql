{#- Identical baskets as one row for each binary digit of their number, so that all the baskets in a
    bitmap's block weigh the same.

    5 x [2, 5]  ->  power 0 [2, 5]
                    power 2 [2, 5] -#}
WITH different AS (
    SELECT min(segment) AS segment, codes, count(*) AS copies
    FROM {{ baskets }}
    WHERE {{ m.in_part("codes", part) }}
    GROUP BY codes
),
digits AS (
    SELECT *, unnest(range(CAST(floor(log2(copies)) AS INTEGER) + 2)) AS power FROM different
)
SELECT segment, CAST(power AS TINYINT) AS power, codes
FROM digits
WHERE (copies >> power) & 1 = 1
