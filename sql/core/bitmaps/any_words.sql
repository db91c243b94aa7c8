{#- The bitmaps of any itemsets with this many parts, a word to a row. `bit` numbers the word's first.

    Makes: id, head, bit, word.
    A row is 63 baskets of one itemset's bitmap. -#}
{% import "bitmaps/words.sql" as bits %}
{% set tables = range(1, parts + 1) | each("b{}") %}
SELECT id, head, block * {{ 63 * words }} + 63 * (place - 1) AS bit, word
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
