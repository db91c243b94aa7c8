{#- Each counted itemset, with all the extras that it may take: those that it inherited, and its implied siblings.
    One that is itself implied takes only those after it, so that no itemset is made twice. -#}
WITH counted AS MATERIALIZED (
    SELECT prefix, last, count, prefix_count, extras FROM {{ levels }}
),
implied AS (
    SELECT prefix, list(last) AS items FROM counted
    WHERE count = prefix_count AND len(prefix) + 1 < (SELECT longest FROM {{ thresholds }})
    GROUP BY prefix
)
SELECT
    list_append(prefix, last) AS codes, count,
    list_concat(extras, list_filter(items, lambda code: count < prefix_count OR code > last)) AS extras
FROM counted
LEFT JOIN implied USING (prefix)
