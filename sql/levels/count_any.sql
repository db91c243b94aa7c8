{#- Counts any itemsets of one length, frequent or not. Each comes as `parts`, the bitmaps whose AND it is. -#}
{% import "levels/bits.sql" as bits %}
{% set tables = range(1, parts + 1) | each("b{}") %}
SELECT wanted.id, {{ bits.count(tables, words, is_merged) }} AS count
FROM {{ bitmaps }} AS b1
JOIN (SELECT * FROM {{ wanted }} WHERE len(parts) = {{ parts }}) AS wanted ON wanted.parts[1] = b1.itemset
{% for table in tables[1:] %}
JOIN {{ bitmaps }} AS {{ table }} ON {{ bits.slot("{}.itemset".fill(table), "{}.block".fill(table)) }} = {{ bits.slot("wanted.parts[{}]".fill(loop.index + 1), "b1.block") }}
{% endfor %}
GROUP BY wanted.id
