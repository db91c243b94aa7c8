{#- Gives each basket a position, which becomes its bit. -#}
{% import "bitmaps/words.sql" as bits %}

{#- Numbers each head's own baskets, for each doublings. Each head gathers them in a list, and a basket's index there
    is its position. That needs no sort, but the baskets must be few enough to fit in memory.

    head  basket        head  basket  position
    2     7        ->   2     7       0
    5     7             2     8       1
    2     8             5     7       0

    Reads: suffixes.
    Makes: head, doublings, basket, place, position.
    A row is one basket of one head. `place` is the head's in the basket. -#}
{% macro head_positions(suffixes) %}
SELECT
    head, doublings, unnest(baskets) AS basket, unnest(places) AS place,
    CAST(unnest(range(len(baskets))) AS INTEGER) AS position
FROM (
    SELECT head, doublings, list(basket) AS baskets, list(CAST(place AS INTEGER)) AS places
    FROM {{ suffixes }} AS suffixes
    GROUP BY head, doublings
) AS gathered
{% endmacro %}

{#- Fetching the tails now is cheaper than carrying them through the step above. -#}
{% macro with_tails(positions, baskets) %}
SELECT head, positions.doublings, position, {{ d.after("codes", "place") }} AS tail
FROM {{ positions }} AS positions
JOIN {{ baskets }} AS baskets USING (basket)
{% endmacro %}

{#- The same by sorting, where the baskets cannot be read a slice at a time, or the heads are few.

    Reads: suffixes.
    Makes: head, doublings, basket, tail, position.
    A row is one basket of one head. -#}
{% macro sorted_head_positions(has_ids, baskets, suffixes) %}
SELECT *, {{ d.position("head", "basket" if has_ids else "tail", baskets.rows | default(0)) }} AS position
FROM {{ suffixes }} AS suffixes
{% endmacro %}

{#- Where bitmaps are shared, a segment stands as the head of all its baskets: negated, to come before any code. -#}
{% macro whole_baskets(has_ids, baskets) %}
SELECT -segment AS head, doublings, {{ "basket, " if has_ids else "" }}codes AS tail FROM {{ baskets }} AS baskets
{% endmacro %}

{#- Which of its head's baskets hold each needed pair. Pairs are joined on one number, which leaves no gaps between
    one head's and the next's. Where those are few, DuckDB looks them up in an array. -#}
{% macro pairs_held(needed, positions, last_code) %}
{% set numbered -%}
(SELECT itemset, {{ _before("prefix", last_code) }} + sibling AS pair FROM {{ needed }} AS needed)
{%- endset %}
SELECT needed.itemset, word_key, bit
FROM (
    SELECT before + other AS pair, word_key, bit
    FROM (
        SELECT before, word_key, bit, {{ d.each("tail") }} AS other
        FROM (
            SELECT {{ _before("head", last_code) }} AS before, tail, {{ bits.word_and_bit("position", "doublings") }}
            FROM {{ positions }} AS positions {{ d.ONCE_A_ROW }}
        ) AS bits
    ) AS others
) AS pairs
JOIN {{ d.smaller_side(numbered) }} AS needed USING (pair)
{% endmacro %}

{% macro _before(head, last_code) -%}
{% set twice %}CAST({{ head }} AS BIGINT) * ({{ 2 * last_code - 1 }} - CAST({{ head }} AS BIGINT)){% endset %}
{{ d.int_div(twice, 2) }}
{%- endmacro %}

{#- Which basket each bit stands for.

    Reads: positions.
    Makes: head, bit, basket.
    A row is one bit of one head's bitmaps. -#}
{% macro bit_baskets(words, part, positions) %}
{% set size, block = d.WORD_BITS * words, bits.block("position", "doublings", words, part) %}
SELECT
    head, CAST({{ block }} AS BIGINT) * {{ size }} + position % {{ size }} AS bit, basket
FROM {{ positions }}
{% endmacro %}
