{#- Identical baskets as one row for each binary digit of their number, so that all the baskets in a
    bitmap's block weigh the same.

    5 x [2, 5]  ->  doublings 0 [2, 5]
                    doublings 2 [2, 5]

    Reads: baskets.
    Makes: segment, doublings, codes.
    A row is 2 ^ doublings identical baskets. -#}
WITH different AS (
    SELECT min(segment) AS segment, codes, count(*) AS copies
    FROM {{ baskets }}
    WHERE {{ m.in_part("codes", part) }}
    GROUP BY codes
),
digits AS (
    SELECT *, {{ d.each_number(0, "CAST(ln(copies) / ln(2) AS INTEGER) + 1") }} AS doublings FROM different
)
SELECT segment, CAST(doublings AS SMALLINT) AS doublings, codes
FROM digits
WHERE (copies & {{ m.bit("doublings") }}) > 0
