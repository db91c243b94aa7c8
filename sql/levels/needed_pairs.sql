{#- The pairs of a head and another item that these itemsets are made of. -#}
SELECT CAST(row_number() OVER () AS INTEGER) AS itemset, prefix, sibling
FROM (SELECT DISTINCT codes[1] AS prefix, unnest(codes[2:]) AS sibling FROM {{ itemsets }}) AS pairs
