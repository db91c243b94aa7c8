{#- Which of its segment's baskets hold each item. -#}
SELECT unnest(codes) AS itemset, power, position FROM {{ positions }}
