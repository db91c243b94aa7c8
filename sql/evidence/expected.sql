{#- How many baskets would hold a pair by chance, given the sizes of the baskets that each item falls in.
    Within one size, items compete for places: Hajek's approximation for samples of a fixed size.

    Reads: found, sizes.
    Makes: itemset, expected.
    A row is one pair. -#}
SELECT
    id AS itemset,
    CAST(sum(CAST(a.baskets * a.share * b.share * CASE
        WHEN NOT (a.competes AND b.competes) THEN 1
        WHEN a.size < 2 THEN 0
        ELSE greatest(0, 1 - coalesce((1 - a.share) * (1 - b.share) / nullif(a.spread, 0), 0))
    END AS DECIMAL(30, 12))) AS {{ d.DOUBLE }}) AS expected
FROM {{ found }} AS found
JOIN {{ sizes }} AS a ON a.code = {{ d.at("codes", 1) }}
JOIN {{ sizes }} AS b ON b.code = {{ d.at("codes", 2) }} AND b.size = a.size
WHERE {{ d.len("codes") }} = 2
GROUP BY id
