{#- Gives each basket a position, which becomes its bit. -#}
{% import "bitmaps/words.sql" as bits %}

{#- Numbers each head's own baskets, for each doublings: a basket's position is its bit. Stored once, since two
    evaluations may number them differently.

    Reads: suffixes.
    Makes: head, doublings, basket, tail, position.
    A row is one basket of one head. -#}
{% macro head_positions(has_ids, baskets, suffixes) %}
SELECT *, {{ d.position("head", "basket" if has_ids else "tail", baskets.rows | default(0)) }} AS position
FROM {{ suffixes }} AS suffixes
{% endmacro %}

{#- Numbers the baskets of each segment and doublings from 0: a basket's position is its bit.

    Reads: baskets.
    Makes: basket, key_n, segment, doublings, band, codes, position.
    A row is one basket. -#}
{% macro segment_positions(baskets, part) %}
SELECT *, {{ d.position("segment", "codes", baskets.rows) }} AS position
FROM {{ baskets }}
WHERE {{ m.in_slice(baskets, part) }}
{% endmacro %}

{#- Which of its head's baskets hold each needed pair. -#}
{% macro pairs_held(needed, positions) %}
SELECT needed.itemset, doublings, position
FROM (SELECT head, doublings, position, {{ d.each("tail") }} AS other FROM {{ positions }}) AS pairs
JOIN {{ needed }} AS needed ON needed.prefix = head AND needed.sibling = other
{% endmacro %}

{#- Which of its segment's baskets hold each item. -#}
{% macro items_held(positions) %}
SELECT {{ d.each("codes") }} AS itemset, doublings, position FROM {{ positions }}
{% endmacro %}

{#- Which basket each bit stands for.

    Reads: positions.
    Makes: head, bit, basket.
    A row is one bit of one head's bitmaps. -#}
{% macro bit_baskets(words, part, positions) %}
SELECT
    head, CAST({{ bits.block(words, part) }} AS BIGINT) * {{ 63 * words }} + position % {{ 63 * words }} AS bit, basket
FROM {{ positions }}
{% endmacro %}
