{#- The bitmaps of any itemsets with this many parts, a word to a row. `bit` numbers the word's first.

    Makes: id, head, bit, word.
    A row is one word of one itemset's bitmap. -#}
{% import "bitmaps/words.sql" as bits %}
{% set tables = range(1, length + 1) | each("b{}") %}
SELECT id, head, (block * {{ words }} + place - 1) * {{ d.WORD_BITS }} AS bit, word
FROM (
    SELECT id, head, block, {{ d.each_placed("words", "word") }}
    FROM (
        SELECT id, head, block, {{ bits.listed(words) }} AS words
        FROM (
            SELECT wanted.id, wanted.head, b1.block,
{{ bits.anded(tables, words) }}
            {{ bits.joined_parts(bitmaps, wanted, tables) }}
            {{ d.ONCE_A_ROW }}
        ) AS anded
        {{ d.ONCE_A_ROW }}
    ) AS listed
) AS words
WHERE word <> 0
