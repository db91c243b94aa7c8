{#- The counts of those itemsets that are one item. -#}
SELECT id, items.count
FROM {{ itemsets }} AS itemsets
JOIN {{ items }} AS items ON items.code = {{ d.at("codes", 1) }}
WHERE {{ d.len("codes") }} = 1
