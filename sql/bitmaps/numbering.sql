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

{#- The same with no sort, for a slice of the baskets that is small enough to stay in the processor's cache. Each
    head gathers its baskets in a list, and a basket's place in that list is its position.

    Reads: baskets, heads.
    Makes: head, doublings, basket, tail, position.
    A row is one basket of one head. -#}
{% macro head_positions_by_lists(has_ids, baskets, heads, shortest_tail, part) %}
WITH entries AS (
    SELECT rowid AS row_id, doublings, len(codes) AS size, {{ d.each_placed("codes", "head") }}
    FROM {{ baskets }}
    WHERE {{ m.in_slice(part) }}
),
gathered AS (
    SELECT head, doublings, list(row_id) AS row_ids, list(place) AS places
    FROM entries
    WHERE place <= size - {{ shortest_tail }} AND head IN (SELECT head FROM {{ heads }} AS heads)
    GROUP BY head, doublings
),
numbered AS (
    SELECT
        head, doublings, unnest(row_ids) AS row_id, unnest(places) AS place,
        CAST(unnest(range(len(row_ids))) AS INTEGER) AS position
    FROM gathered
)
SELECT head, doublings, {{ "basket, " if has_ids else "" }}{{ d.after("codes", "place") }} AS tail, position
FROM numbered
JOIN (
    SELECT rowid AS row_id, {{ "basket, " if has_ids else "" }}codes FROM {{ baskets }} WHERE {{ m.in_slice(part) }}
) AS baskets USING (row_id)
{% endmacro %}

{#- Numbers the baskets of each segment and doublings from 0: a basket's position is its bit.

    Reads: baskets.
    Makes: basket, key_n, segment, doublings, band, codes, position.
    A row is one basket. -#}
{% macro segment_positions(baskets, part) %}
SELECT *, {{ d.position("segment", "codes", baskets.rows) }} AS position
FROM {{ baskets }}
WHERE {{ m.in_slice(part) }}
{% endmacro %}

{#- A position as the first position of its word, and its bit in that word. -#}
{% set _WORD_AND_BIT %}position - position % 63 AS word_start, {{ m.bit("position % 63") }} AS bit{% endset %}

{#- Which of its head's baskets hold each needed pair. -#}
{% macro pairs_held(needed, positions) %}
SELECT needed.itemset, doublings, word_start, bit
FROM (
    SELECT head, doublings, word_start, bit, {{ d.each("tail") }} AS other
    FROM (SELECT head, doublings, tail, {{ _WORD_AND_BIT }} FROM {{ positions }} AS positions {{ d.ONCE_A_ROW }}) AS bits
) AS pairs
JOIN {{ d.smaller_side(needed) }} AS needed ON needed.prefix = head AND needed.sibling = other
{% endmacro %}

{#- Which of its segment's baskets hold each item. -#}
{% macro items_held(positions) %}
SELECT {{ d.each("codes") }} AS itemset, doublings, word_start, bit
FROM (SELECT codes, doublings, {{ _WORD_AND_BIT }} FROM {{ positions }} AS positions {{ d.ONCE_A_ROW }}) AS bits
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
