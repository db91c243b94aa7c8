{#- The counts of those itemsets that are one item. -#}
SELECT id, items.count
FROM {{ itemsets }} AS itemsets
JOIN {{ items }} AS items ON items.code = codes[1]
WHERE len(codes) = 1
