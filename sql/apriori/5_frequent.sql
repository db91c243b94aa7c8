{#- L(k): keep the candidates that enough baskets hold, and give each a number.

    Reads: `counts`, from step 2 or 4; and `level`, which is L(k-1).
    Makes: itemset, prefix, sibling, segment, item_n, count, prefix_count, min_count, fingerprint, is_implied.
    A row is one frequent itemset: all the items of its prefix, and then the last item of its sibling.

    left_id  right_id  count        itemset  prefix  sibling  item_1  item_2  item_3  count
    7 (12)   8 (13)    2       ->   1        7       8        1       2       3       2

    Here 7 (12) means row 7 of L(2), which is the itemset of the codes 1 and 2.

    Steps 3, 4 and 5 then repeat with k one higher, until a level has no candidates. -#}
{% import "levels/tuning.sql" as tuning %}
{% set new_item = "y.item_" ~ (k - 1) %}
SELECT
    CAST({{ d.row_id("left_id, right_id") }} + {{ offset }} AS INTEGER) AS itemset,
    left_id AS prefix, right_id AS sibling, x.segment,
    {{ m.leading("item", k - 1, "x") }}{{ new_item }} AS item_{{ k }},
    counts.count, x.count AS prefix_count, x.min_count,
    {{ m.with_item("x.fingerprint", new_item) }} AS fingerprint,
    {{ tuning.is_implied(set_aside) }} AS is_implied
FROM {{ counts }} AS counts
JOIN {{ level }} AS x ON x.itemset = counts.left_id
JOIN {{ level }} AS y ON y.itemset = counts.right_id
WHERE counts.count >= x.min_count
