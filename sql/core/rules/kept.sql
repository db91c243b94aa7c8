{#- Maximal itemsets have no found superset, and closed ones none with the same count. If there is such a
    superset, there is one with just one item more.

    Reads: found.
    Makes: id, segment, codes, count, is_found.
    A row is one itemset. -#}
WITH above AS (
    SELECT {{ d.xor("id", m.item_hash("code", salt)) }} AS subset, count
    FROM (SELECT id, count, {{ m.each_of_several("codes") }} AS code FROM {{ found }} AS found) AS members
)
SELECT * FROM {{ found }} AS found
WHERE NOT EXISTS (
    SELECT 1 FROM above WHERE above.subset = found.id{% if keep == "closed" %} AND above.count = found.count{% endif +%}
)
