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
