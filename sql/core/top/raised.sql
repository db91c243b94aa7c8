{#- A level without the itemsets that have fallen under the bar.

    Reads: level, bars.
    Makes: itemset, prefix, sibling, segment, item_n, count, prefix_count, min_count, fingerprint, is_implied.
    A row is one itemset. -#}
SELECT
    itemset, prefix, sibling, segment, {{ m.leading("item", k) }}count, prefix_count, bar AS min_count, fingerprint,
    is_implied
FROM {{ level }}
JOIN {{ bars }} USING (segment)
WHERE count >= bar
