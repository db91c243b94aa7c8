{#- The bitmaps of any itemsets with this many parts, a word to a row. `bit` numbers the word's first.

    Makes: id, head, bit, word.
    A row is 63 baskets of one itemset's bitmap. -#}
{% import "bitmaps/words.sql" as bits %}
{% set tables = range(1, parts + 1) | each("b{}") %}
{% set anded -%}
{% for word in range(words) %}{{ bits.common(tables, word) }}{{ "" if loop.last else ", " }}{% endfor %}
{%- endset %}
SELECT id, head, block * {{ 63 * words }} + 63 * (place - 1) AS bit, word
FROM (
    SELECT id, head, block, {{ d.each_placed("words", "word") }}
    FROM (
        SELECT wanted.id, wanted.head, b1.block, {{ d.list(anded) }} AS words
        {{ bits.joined_parts(bitmaps, wanted, tables) }}
    ) AS anded
) AS words
WHERE word <> 0
