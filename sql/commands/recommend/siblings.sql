{#- The affinities that count twice: those between products of one nearest parent, such as two flavours.

    Reads: affinities, lineage.
    Makes: feature, product, affinity.
    A row is two products. -#}
SELECT affinities.feature, affinities.product, affinity
FROM {{ affinities }} AS affinities
JOIN {{ lineage }} AS a ON a.product = affinities.feature AND a.level = 1
JOIN {{ lineage }} AS b ON {{ d.same_pair("b.product", "b.feature", "affinities.product", "a.feature") }}
WHERE affinities.level = 0 AND affinity > 0
