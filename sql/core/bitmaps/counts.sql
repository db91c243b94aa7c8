{#- Counts that need no bitmap. -#}

{#- The counts of those itemsets that are one item.

    Reads: itemsets, items.
    Makes: id, count.
    A row is one itemset. -#}
{% macro of_single_items(items, itemsets) %}
SELECT id, items.count
FROM {{ itemsets }} AS itemsets
JOIN {{ items }} AS items ON items.code = {{ d.at("codes", 1) }}
WHERE {{ d.len("codes") }} = 1
{% endmacro %}

{#- Counts that were made in parts. -#}
{% macro added_up(counts) %}
SELECT left_id, right_id, CAST(sum(count) AS BIGINT) AS count FROM {{ counts }} GROUP BY left_id, right_id
{% endmacro %}
