{#- The bitmaps of any itemsets with this many parts, a word to a row. `bit` numbers the word's first. -#}
{% import "levels/bits.sql" as bits %}
{% set tables = range(1, parts + 1) | each("b{}") %}
SELECT * FROM (
    SELECT
        wanted.id, wanted.head, b1.block * {{ 63 * words }} + 63 * unnest(range({{ words }})) AS bit,
        unnest([{% for word in range(words) %}{{ bits.common(tables, word) }}{{ "" if loop.last else ", " }}{% endfor %}]) AS word
    {{ bits.joined_parts(bitmaps, wanted, tables) }}
) AS words
WHERE word <> 0
