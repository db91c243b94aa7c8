{#- Which of its segment's baskets hold each item. -#}
SELECT {{ d.each("codes") }} AS itemset, power, position FROM {{ positions }}
