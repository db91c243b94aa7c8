{#- L(k): the counted candidates that reach their head's minimum. One is implied when every basket of
    its prefix holds its last item too; see levels/extras.sql. -#}
SELECT
    CAST({{ d.row_id("left_id, right_id") }} + {{ offset }} AS INTEGER) AS itemset, left_id AS prefix, right_id AS sibling, x.segment,
    {{ m.leading("item", k - 1, "x") }}y.item_{{ k - 1 }} AS item_{{ k }},
    counts.count, x.count AS prefix_count, x.min_count,
    {{ d.xor("x.fingerprint", m.item_hash("y.item_{}".fill(k - 1))) }} AS fingerprint,
    {{ "counts.count = x.count" if set_aside else "false" }} AS is_implied
FROM {{ counts }} AS counts
JOIN {{ level }} AS x ON x.itemset = counts.left_id
JOIN {{ level }} AS y ON y.itemset = counts.right_id
WHERE counts.count >= x.min_count
