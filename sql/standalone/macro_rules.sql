{#- rules/consequents.sql by recursion: each round moves one more item to the right. -#}
SELECT id AS itemset, segment, codes, count, 0 AS size, 0 AS last, CAST(0 AS UBIGINT) AS consequent, count AS antecedent_count
FROM {{ lattice }}
UNION ALL
SELECT itemset, moved.segment, moved.codes, moved.count, size + 1, code, xor(consequent, {{ m.mark("code") }}), left_side.count
FROM (SELECT *, unnest(list_filter(codes, lambda code: code > last)) AS code FROM {{ itself }} WHERE size + 1 < len(codes)) AS moved
JOIN {{ lattice }} AS left_side ON left_side.id = xor(xor(itemset, consequent), {{ m.mark("code") }})
WHERE moved.count / left_side.count >= (SELECT confidence FROM {{ thresholds }})
