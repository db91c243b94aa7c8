{#- Which of its head's baskets hold each needed pair. -#}
SELECT needed.itemset, power, position
FROM (SELECT head, power, position, {{ d.each("tail") }} AS other FROM {{ positions }}) AS pairs
JOIN {{ needed }} AS needed ON needed.prefix = head AND needed.sibling = other
