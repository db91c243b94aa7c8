{#- Each customer's nearest centre. `distance` leaves out the customer's own norm, which is the same for all.

    Reads: centres, vectors, people.
    Makes: person, cluster, distance.
    A row is one customer. -#}
WITH norms AS (
    SELECT cluster, CAST(sum(centre * centre) AS BIGINT) AS norm FROM {{ centres }} GROUP BY cluster
),
products AS (
    SELECT person, cluster, CAST(sum(x * centre) AS BIGINT) AS product
    FROM {{ vectors }}
    JOIN {{ centres }} USING (feature)
    GROUP BY person, cluster
),
nearest AS (
    -- One number orders by distance, and then by cluster.
    SELECT person, min((norm - 2 * coalesce(product, 0)) * {{ 2 ** 31 }} + cluster) AS both_keys
    FROM {{ people }} CROSS JOIN norms
    LEFT JOIN products USING (person, cluster)
    GROUP BY person
)
SELECT
    person, coalesce(CAST(both_keys & {{ 2 ** 31 - 1 }} AS INTEGER), 1) AS cluster,
    {{ d.int_div("(both_keys - (both_keys & " ~ (2 ** 31 - 1) ~ "))", 2 ** 31) }} AS distance
FROM {{ people }}
LEFT JOIN nearest USING (person)
