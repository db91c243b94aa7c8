{#- Counts that need no bitmap. -#}

{#- The counts of those itemsets that are one item.

    Reads: itemsets, items, baskets.
    Makes: id, band, count.
    A row is one itemset, in one band if those are asked for. -#}
{% macro of_single_items(items, baskets, itemsets, has_bands, is_merged) %}
{% set singles -%}
(SELECT id, {{ d.at("codes", 1) }} AS code FROM {{ itemsets }} WHERE {{ d.len("codes") }} = 1) AS singles
{%- endset %}
{% if has_bands %}
SELECT id, band, {{ m.count_baskets(is_merged) }} AS count
FROM (SELECT band, doublings, {{ d.each("codes") }} AS code FROM {{ baskets }}) AS entries
JOIN {{ singles }} USING (code)
GROUP BY id, band
{% else %}
SELECT id, items.count FROM {{ singles }} JOIN {{ items }} AS items USING (code)
{% endif %}
{% endmacro %}

{#- Counts that were made in parts. -#}
{% macro added_up(counts) %}
SELECT left_id, right_id, CAST(sum(count) AS BIGINT) AS count FROM {{ counts }} GROUP BY left_id, right_id
{% endmacro %}
