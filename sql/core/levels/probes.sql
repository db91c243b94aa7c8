{#- Small questions about a level. -#}

{#- How many of a level's itemsets are implied, and how many rows joining the others would give. -#}
{% macro size_of_join(level) %}
SELECT coalesce(sum(implied), 0) AS implied, coalesce(sum({{ d.int_div("siblings * (siblings - 1)", 2) }}), 0) AS joined
FROM (
    SELECT count(*) FILTER (WHERE is_implied) AS implied, count(*) FILTER (WHERE NOT is_implied) AS siblings
    FROM {{ level }}
    GROUP BY prefix
) AS prefixes
{% endmacro %}

{#- The itemsets of a level that some candidate needs. -#}
{% macro parents(level, candidates) %}
SELECT itemset, prefix, sibling FROM {{ level }} AS level
WHERE itemset IN (SELECT {{ d.each(d.list("left_id, right_id")) }} FROM {{ candidates }})
{% endmacro %}

{% macro at_least(counts, least) %}
SELECT * FROM {{ counts }} WHERE count >= {{ least }}
{% endmacro %}

{#- The segment of each candidate. -#}
{% macro segments_of(candidates, level) %}
SELECT segment FROM {{ candidates }} JOIN {{ level }} ON itemset = left_id
{% endmacro %}

{#- How many itemsets have each number of extras. -#}
{% macro extra_counts(extras) %}
SELECT {{ d.len("stored.extras") }} AS extras, count(*) AS itemsets
FROM {{ extras }} AS stored
WHERE {{ d.len("stored.extras") }} > 0
GROUP BY 1
{% endmacro %}

{% macro sure_total(sure) %}
SELECT coalesce(sum(itemsets), 0) AS itemsets FROM {{ sure }}
{% endmacro %}

{#- The segment to blame for a refusal: the one with the most itemsets in a table. -#}
{% macro busiest_segment(layout, segments, items, itemsets, weigh) %}
SELECT
    {% for n in range(1, layout.segments + 1) %}
    {{ d.text("segment_" ~ n) }} AS segment_{{ n }},
    {% endfor %}
    total, lowest
FROM {{ segments }}
JOIN (SELECT segment, min(lowest) AS lowest FROM {{ items }} GROUP BY segment) AS thresholds USING (segment)
WHERE segment = (
    SELECT segment FROM {{ itemsets }} AS itemsets
    GROUP BY segment
    ORDER BY
    {% if weigh == "extras" %}
        sum(pow(2, least({{ d.len("extras") }}, 900))) DESC,
    {% elif weigh == "itemsets" %}
        sum(itemsets) DESC,
    {% else %}
        count(*) DESC,
    {% endif %}
        segment ASC
    LIMIT 1
)
{% endmacro %}
