{#- min_support auto: how high the threshold must be for the run to stay within its budget.

    The threshold is one number. With `by` it also sets a share: itself over `typical`, a typical segment's baskets.
    An itemset's `reach` is the highest threshold that it meets. -#}

{#- The geometric mean, so that neither the largest segments nor the smallest decide. Tiny ones find nothing anyway. -#}
{% macro typical_segment(segments) %}
SELECT exp(coalesce(avg(ln(total)) FILTER (WHERE total >= 100), max(ln(total)), 0)) AS baskets
FROM {{ segments }}
WHERE total > 0
{% endmacro %}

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
      them loses, so an explosion shows before it is counted. -#}
{% macro passed(levels, segments, typical, least, most, is_joined, is_sure) %}
{% set last = levels | max %}
WITH placed AS (
    SELECT
        segment, count, row_number() OVER siblings - 1 AS before,
        prefix_count - sum(prefix_count - count) OVER (siblings ROWS UNBOUNDED PRECEDING) AS kept
    FROM {{ levels[last] }} AS level
    WHERE count >= {{ least }} AND min_count IS NOT NULL
    WINDOW siblings AS (PARTITION BY prefix ORDER BY count DESC)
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
{% if typical %}
    SELECT
        costs.*,
        CASE WHEN total > greatest(count, {{ typical }}) THEN {{ d.div(m.big("count") ~ " * " ~ typical, "total") }}
            ELSE count END AS reach
    FROM costs
    JOIN {{ segments }} AS segments ON segments.segment = costs.segment
{% else %}
    SELECT *, count AS reach FROM costs
{% endif %}
)
SELECT CAST(coalesce(max(reach), 0) AS BIGINT) AS threshold
FROM (
    SELECT
{% for name in most %}
        sum(sum({{ sql(name) }})) OVER (ORDER BY reach DESC) AS {{ sql(name) }},
{% endfor %}
        reach
    FROM reaching
    GROUP BY reach
) AS running
WHERE false{% for name, limit in most.items() %} OR {{ sql(name) }} > {{ limit }}{% endfor +%}
{% endmacro %}
