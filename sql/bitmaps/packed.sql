{#- Packs numbered baskets into bitmaps.

    itemset  position        itemset  block  w0
    7        0          ->   7        0      101 in binary
    7        2

    Reads: held.
    Makes: itemset, block, wn.
    A row is one block of one itemset's bitmap. -#}
{% import "bitmaps/words.sql" as bits %}
WITH words AS (
    SELECT
        itemset, doublings, {{ d.int_div("position", 63) }} * 63 AS position,
        bit_or({{ m.bit("position % 63") }}) AS word
    FROM {{ held }} AS held
    GROUP BY 1, 2, 3
)
SELECT
    itemset, CAST({{ bits.block(words, part) }} AS BIGINT) AS block,
{% for word in range(words) %}
    bit_or(
        CASE WHEN position % {{ 63 * words }} = {{ 63 * word }} THEN word ELSE 0 END
    ) AS w{{ word }}{{ "" if loop.last else "," }}
{% endfor %}
FROM words
GROUP BY 1, 2
