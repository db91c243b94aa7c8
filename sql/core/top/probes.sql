{#- Small questions about a search for the most frequent. -#}

{% macro by_length(found) %}
SELECT {{ d.len("codes") }} AS length, count(*) AS itemsets FROM {{ found }} AS found GROUP BY 1
{% endmacro %}

{#- How many segments need a deeper search, and the fewest answers that one of them has. -#}
{% macro shortfall(bars, ranked) %}
SELECT
    count(*) FILTER (WHERE NOT is_settled) AS unsettled,
    min(coalesce(answers, 0)) FILTER (WHERE NOT is_settled) AS answers,
    min(bar) AS min_count
FROM {{ bars }}
LEFT JOIN (SELECT segment, count(*) AS answers FROM {{ ranked }} AS ranked GROUP BY segment) AS answered USING (segment)
{% endmacro %}

{#- Whether some segment has too few itemsets so far, and more items than were tried. -#}
{% macro unreached(bars, items, commonest) %}
SELECT count(*) AS segments
FROM {{ bars }}
JOIN (SELECT segment FROM {{ items }} GROUP BY segment HAVING count(*) > {{ commonest }}) AS larger USING (segment)
WHERE NOT is_reached
{% endmacro %}

{#- The highest count at which these levels' itemsets, or the ways to split them into rules, pass the budget. -#}
{% macro over_budget(levels, most_itemsets, most_splits) %}
SELECT max(count) AS count
FROM (
    SELECT
        count, sum(count(*)) OVER (ORDER BY count DESC) AS itemsets,
        sum(sum(splits)) OVER (ORDER BY count DESC) AS splits
    FROM (
    {% for k, level in levels.items() %}
        SELECT count, {{ m.real(2 ** k - 2) }} AS splits FROM {{ level }} WHERE min_count IS NOT NULL
        {{ "" if loop.last else "UNION ALL" }}
    {% endfor %}
    ) AS found
    GROUP BY count
) AS running
WHERE itemsets > {{ most_itemsets }}{% if most_splits %} OR splits > {{ most_splits }}{% endif +%}
{% endmacro %}
