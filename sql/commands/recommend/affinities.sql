{#- How much buying a feature says for buying a product: the log of their lift, with 3 added to both counts
    so that thin evidence says little. Big shoppers make everything go with everything, so what is usual
    for the product, and then for the feature, is taken off. In thousandths, so that sums are exact.

    Reads: pairs, codes, lineage.
    Makes: feature, level, product, together, affinity.
    A row is a feature and a product. -#}
WITH counts AS (
    SELECT unnest(codes) AS code, unnest(list_reverse(codes)) AS other, count
    FROM {{ pairs }} AS pairs
    WHERE len(codes) = 2
),
lifts AS (
    SELECT
        a.item AS feature, a.level, b.item AS product, coalesce(count, 0) AS together,
        CAST(
            1000 * ln((coalesce(count, 0) + 3) / (a.buyers * b.buyers / CAST(a.total AS DOUBLE) + 3)) AS INTEGER
        ) AS strength
    FROM {{ codes }} AS a
    JOIN {{ codes }} AS b ON b.needed_as_head IS NOT NULL
    LEFT JOIN counts ON counts.code = a.code AND counts.other = b.code
    -- A product's own parents only say that its buyers bought it.
    ANTI JOIN {{ lineage }} AS lineage ON lineage.product = b.item AND lineage.feature = a.item
),
by_product AS (
    SELECT product, level, CAST(avg(strength) AS INTEGER) AS usual FROM lifts GROUP BY product, level
),
by_feature AS (
    SELECT feature, CAST(avg(strength - usual) AS INTEGER) AS general
    FROM lifts
    JOIN by_product USING (product, level)
    GROUP BY feature
)
SELECT feature, level, product, together, strength - usual - general AS affinity
FROM lifts
JOIN by_product USING (product, level)
JOIN by_feature USING (feature)
