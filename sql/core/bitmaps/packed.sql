{#- Packs numbered baskets into bitmaps.

    itemset  position  bit        itemset  block  w0
    7        0         001   ->   7        0      101
    7        2         100

    Reads: held.
    Makes: itemset, block, wn.
    A row is one block of one itemset's bitmap. -#}
{% import "bitmaps/words.sql" as bits %}
WITH words AS (
    SELECT
        itemset, word_key - word_key % {{ d.WORD_BITS }} AS position, word_key % {{ d.WORD_BITS }} AS doublings,
        bit_or(bit) AS word
    FROM {{ held }} AS held
    GROUP BY itemset, word_key
)
SELECT
    itemset, CAST({{ bits.block("position", "doublings", words, part) }} AS BIGINT) AS block,
{{ bits.row_of("word", "position", words) }}
FROM words
GROUP BY 1, 2
