{#- Counts any itemsets that have this many parts, frequent or not: in all the baskets, or in each band. -#}
{% import "bitmaps/words.sql" as bits %}
{% set tables = range(1, length + 1) | each("b{}") %}
{% if has_bands %}
SELECT id, band, {{ bits.count(["x", "y"], words, is_merged) }} AS count
FROM (
    SELECT wanted.id, wanted.head, b1.block,
{{ bits.anded(tables, words) }}
    {{ bits.joined_parts(bitmaps, wanted, tables) }}
    {{ d.ONCE_A_ROW }}
) AS x
JOIN (
    SELECT prefix, band, bitmaps.* FROM {{ bitmaps }} AS bitmaps JOIN {{ parts }} AS parts USING (itemset)
    WHERE band IS NOT NULL
) AS y ON {{ d.same_pair("y.prefix", "y.block", "x.head", "x.block") }}
GROUP BY id, band
{% else %}
SELECT wanted.id, {{ bits.count(tables, words, is_merged) }} AS count
{{ bits.joined_parts(bitmaps, wanted, tables) }}
GROUP BY wanted.id
{% endif %}
