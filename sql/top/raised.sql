{#- A level without the itemsets that have fallen under the bar. -#}
SELECT itemset, prefix, sibling, segment, {{ m.leading("item", k) }}count, prefix_count, bar AS min_count, fingerprint, is_implied
FROM {{ level }}
JOIN {{ bars }} USING (segment)
WHERE count >= bar
