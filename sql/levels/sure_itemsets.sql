{#- For each segment, how many longer itemsets are sure to be frequent, with no counting. Each sibling loses
    some of its prefix's baskets, and any j siblings together lose at most the sum. So if n siblings each
    lose no more than a jth of what the prefix can spare, all "n choose j" combinations are frequent. -#}
WITH reaches AS (
    SELECT segment, prefix, least({{ added }}, coalesce((prefix_count - min_count) // nullif(prefix_count - count, 0), {{ added }})) AS reach, count(*) AS siblings
    FROM {{ level }}
    GROUP BY 1, 2, 3
),
choices AS (
    SELECT segment, j, CAST(sum(siblings) AS DOUBLE) AS n
    FROM (SELECT *, unnest(range(2, reach + 1)) AS j FROM reaches) AS sizes
    GROUP BY segment, prefix, j
)
SELECT segment, sum(floor(exp(least(100, lgamma(n + 1) - lgamma(j + 1) - lgamma(n - j + 1))) * 0.999)) AS itemsets
FROM choices
WHERE n >= j
GROUP BY segment
