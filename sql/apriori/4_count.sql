{#- Count: a candidate's baskets are those that both its parents hold.

    12   1 1 0 1
    13   0 1 1 1   ->   123 has the count 2 -#}
{% import "bitmaps/words.sql" as bits %}
SELECT
    left_id, right_id,
    {{ bits.count(["x", "y"], words, is_merged) }} AS count
FROM {{ bitmaps }} AS x
JOIN {{ candidates }} AS candidates ON candidates.left_id = x.itemset
JOIN {{ bitmaps }} AS y ON {{ d.same_pair("y.itemset", "y.block", "right_id", "x.block") }}
{% if blocks.of > 1 or part.of > 1 %}
WHERE {{ m.in_part("x.block", blocks) }} AND {{ m.in_part("y.block", blocks) }} AND {{ m.in_part("left_id", part) }}
{% endif %}
GROUP BY left_id, right_id
