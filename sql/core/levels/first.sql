{#- The items in the shape of a level. Those of one segment are joined with each other.

    Reads: items.
    Makes: itemset, prefix, segment, item_n, count, min_count, fingerprint, is_implied.
    A row is one item, as an itemset. -#}
SELECT
    code AS itemset, segment AS prefix, segment, code AS item_1, count, min_count,
    {{ m.item_hash("code") }} AS fingerprint, false AS is_implied
FROM {{ items }}
