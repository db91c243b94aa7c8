{#- min_support auto: how high the thresholds must be for the run to stay within its budget. -#}

{#- The counts of step 2, in the shape of a level. -#}
{% macro pairs(counts, items) %}
SELECT segment, left_id AS prefix, counts.count, items.count AS prefix_count, min_count
FROM {{ counts }} AS counts
JOIN {{ items }} AS items ON code = left_id
{% endmacro %}

{#- The items, likewise. -#}
{% macro singles(items) %}
SELECT segment, segment AS prefix, count, total AS prefix_count, min_count FROM {{ items }}
{% endmacro %}

{#- The highest threshold at which something passes its limit: the itemsets, the ways to split them into rules, or the
    rows of the next level's join. Put an itemset's siblings in order of their counts. Then:

    - The nth is joined with the n - 1 before it.
    - With any of those it makes a longer itemset. That is sure to keep the baskets of the prefix that none of
      them loses, so an explosion shows before it is counted.

    With `by`, the large segments answer to a share, in millionths, and the others to a count. Each kind has half of the
    budget, so neither can crowd the other out. Large means above the geometric mean, tiny segments aside. -#}
{% macro passed(levels, segments, has_segments, least, most, is_joined, is_sure) %}
{% set last, siblings = levels | max, sql("PARTITION BY prefix ORDER BY count DESC") %}
WITH placed AS (
    SELECT
        segment, count, row_number() OVER ({{ siblings }}) - 1 AS before,
        prefix_count - sum(prefix_count - count) OVER ({{ siblings }} ROWS UNBOUNDED PRECEDING) AS kept
    FROM {{ levels[last] }} AS level
    WHERE count >= {{ least }} AND min_count IS NOT NULL
),
costs AS (
{% for k, level in levels.items() %}
    {{ "" if loop.first else "UNION ALL" }}
    SELECT segment, count, {{ m.real(1) }} AS itemsets, {{ m.real(2 ** k - 2) }} AS splits, 0 AS joined
    FROM {{ level }} AS level
    WHERE count >= {{ least }} AND min_count IS NOT NULL
{% endfor %}
{% if is_joined %}
    UNION ALL
    SELECT segment, count, 0, 0, before FROM placed
{% endif %}
{% if is_sure %}
    UNION ALL
    SELECT segment, kept, pow(2, before) - 1, {{ 2 ** last }} * (pow(3, before) - 1) - 2 * (pow(2, before) - 1), 0
    FROM placed
    WHERE kept >= {{ least }} AND before BETWEEN 1 AND 30
{% endif %}
),
reaching AS (
{% if has_segments %}
    SELECT *, CASE WHEN is_large THEN {{ d.div(m.big("count") ~ " * 1000000", "total") }} ELSE count END AS reach
    FROM (
        -- No share can rule out what every basket holds.
        SELECT costs.*, total, total > greatest(count, typical) AS is_large
        FROM costs
        JOIN {{ segments }} AS segments ON segments.segment = costs.segment
        CROSS JOIN (
            SELECT coalesce(floor(exp(avg(ln({{ m.real("total") }}))) + 0.001), 100) AS typical
            FROM {{ segments }} WHERE total >= 100
        ) AS sizes
    ) AS sized
{% else %}
    SELECT *, count AS reach, false AS is_large FROM costs
{% endif %}
)
SELECT
    CAST(coalesce(max(reach) FILTER (WHERE NOT is_large), 0) AS BIGINT) AS count,
    CAST(coalesce(max(reach) FILTER (WHERE is_large), 0) AS BIGINT) AS millionths
FROM (
    SELECT
{% for name in most %}
        sum(sum({{ sql(name) }})) OVER (PARTITION BY is_large ORDER BY reach DESC) AS {{ sql(name) }},
{% endfor %}
        is_large, reach
    FROM reaching
    GROUP BY is_large, reach
) AS running
WHERE false
{% for name, limit in most.items() %}
    OR {{ sql(name) }} > {{ limit // 2 if has_segments else limit }}
{% endfor %}
{% endmacro %}
