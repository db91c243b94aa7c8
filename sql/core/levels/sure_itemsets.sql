{#- For each segment, how many longer itemsets are sure to be frequent, with no counting. Each sibling loses
    some of its prefix's baskets, and any j siblings together lose at most the sum. So if n siblings each
    lose no more than a jth of what the prefix can spare, all "n choose j" combinations are frequent.

    Reads: level.
    Makes: segment, itemsets.
    A row is one segment. -#}
WITH reaches AS (
    SELECT
        segment, prefix, count(*) AS siblings,
        least(
            {{ added }},
            coalesce({{ d.int_div("(prefix_count - min_count)", "nullif(prefix_count - count, 0)") }}, {{ added }})
        ) AS reach
    FROM {{ level }}
    GROUP BY 1, 2, 4
),
choices AS (
    SELECT segment, {{ m.real("j") }} AS j, {{ m.real("sum(siblings)") }} AS n
    FROM (SELECT *, {{ d.each_number(2, "reach") }} AS j FROM reaches) AS sizes
    GROUP BY segment, prefix, sizes.j
)
-- Stirling's lower bound on n choose j.
SELECT
    segment, sum(
        floor(0.999 * exp(least(40, n * ln(n) - j * ln(j) - (n - j) * ln(n - j) - ln(8 * j * (n - j) / n) / 2))) * 1e0
    ) AS itemsets
FROM choices
WHERE n > j
GROUP BY segment
