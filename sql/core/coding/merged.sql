{#- Identical baskets as one row for each binary digit of their number, so that all the baskets in a
    bitmap's block weigh the same.

    5 x [2, 5]  ->  doublings 0 [2, 5]
                    doublings 2 [2, 5]

    Reads: baskets.
    Makes: segment, band, codes, doublings.
    A row is 2 ^ doublings identical baskets. -#}
{% set alike = "segment, band, codes" if has_sizes else "segment, codes" %}
WITH different AS (
    SELECT {{ alike }}, count(*) AS copies
    FROM {{ baskets }}
    WHERE {{ m.in_part("codes", part) }}
    GROUP BY {{ alike }}
),
digits AS (
    SELECT *, {{ d.each_number(0, "CAST(ln(copies) / ln(2) AS INTEGER) + 1") }} AS doublings FROM different
)
SELECT {{ alike }}, CAST(doublings AS SMALLINT) AS doublings
FROM digits
WHERE (copies & {{ m.bit("doublings") }}) > 0
