{#- All the segments as one, so that an itemset can be counted even where its items are rare. -#}

{#- Reads: counts, names.
    Makes: segment, segment_n, item, code.
    A row is one item of one segment. Its code is the same in all. -#}
{% macro codes(layout, counts, names) %}
SELECT segment, {{ m.leading("segment", layout.segments) }}item, item_id AS code
FROM {{ counts }}
JOIN {{ names }} USING (item)
{% endmacro %}

{#- Reads: baskets.
    Makes: segment, doublings, band, codes.
    A row is one basket, or several identical ones. -#}
{% macro baskets(baskets, has_sizes) %}
SELECT 1 AS segment, doublings, {{ "band, " if has_sizes else "" }}codes FROM {{ baskets }}
{% endmacro %}

{#- What apriori/1_items.sql needs to know of each code. -#}
{% macro items(names, total) %}
SELECT item_id AS code, 1 AS segment, {{ total }} AS total, 1 AS lowest, 1 AS needed_as_head FROM {{ names }}
{% endmacro %}
