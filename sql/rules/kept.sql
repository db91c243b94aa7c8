{#- Maximal itemsets have no found superset, and closed ones none with the same count. If there is such a
    superset, there is one with just one item more. -#}
SELECT * FROM {{ found }} AS found
WHERE NOT EXISTS (
    SELECT 1
    FROM (SELECT xor(id, {{ m.mark("unnest(CASE WHEN len(codes) > 1 THEN codes END)", salt) }}) AS subset, count FROM {{ found }} AS found) AS above
    WHERE above.subset = found.id{{ " AND above.count = found.count" if keep == "closed" else "" }}
)
