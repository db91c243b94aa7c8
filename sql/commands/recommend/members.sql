{#- Each customer's nearest centre. `distance` leaves out the customer's own norm, which is the same for all.

    Reads: centres, vectors, people.
    Makes: person, cluster, distance.
    A row is one customer. -#}
WITH norms AS (
    SELECT cluster, sum(centre * centre) AS norm FROM {{ centres }} GROUP BY cluster
),
products AS (
    SELECT person, cluster, sum(x * centre) AS product
    FROM {{ vectors }}
    JOIN {{ centres }} USING (feature)
    GROUP BY person, cluster
),
distances AS (
    SELECT person, cluster, norm - 2 * coalesce(product, 0) AS distance
    FROM {{ people }} CROSS JOIN norms
    LEFT JOIN products USING (person, cluster)
)
SELECT person, coalesce(arg_min(cluster, (distance, cluster)), 1) AS cluster, min(distance) AS distance
FROM {{ people }}
LEFT JOIN distances USING (person)
GROUP BY person
