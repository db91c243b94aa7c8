{#- Each cluster's most popular eligible products. A small cluster's shares lean on everyone's.

    Reads: holdings, members, ranked.
    Makes: cluster, product, overall, in_cluster, popularity, place.
    A row is one product on one cluster's list. -#}
WITH counted AS (
    SELECT cluster, feature AS product, count(*) AS own_buyers
    FROM {{ holdings }}
    JOIN {{ members }} USING (person)
    WHERE level = 0
    GROUP BY 1, 2
),
shares AS (
    SELECT
        cluster, product, {{ m.real("buyers") }} / {{ total }} AS overall,
        coalesce(own_buyers, 0) / {{ m.real("size") }} AS in_cluster,
        (coalesce(own_buyers, 0) + 20 * {{ m.real("buyers") }} / {{ total }}) / (size + 20) AS popularity
    FROM (SELECT DISTINCT cluster, size FROM {{ members }}) AS clusters
    CROSS JOIN {{ ranked }}
    LEFT JOIN counted USING (cluster, product)
)
SELECT *
FROM (
    SELECT *, CAST(row_number() OVER (PARTITION BY cluster ORDER BY popularity DESC, product ASC) AS INTEGER) AS place
    FROM shares
) AS placed
WHERE place <= {{ most }}
