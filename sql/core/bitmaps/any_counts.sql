{#- Counts any itemsets, frequent or not. Each comes as `parts`, the bitmaps whose AND it is. -#}
{% import "bitmaps/words.sql" as bits %}
{% set tables = range(1, parts + 1) | each("b{}") %}
SELECT wanted.id, {{ bits.count(tables, words, is_merged) }} AS count
{{ bits.joined_parts(bitmaps, wanted, tables) }}
GROUP BY wanted.id
