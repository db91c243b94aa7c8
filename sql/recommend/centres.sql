SELECT cluster, feature, CAST(sum(x) // any_value(size) AS BIGINT) AS centre
FROM (SELECT person, cluster, count(*) OVER (PARTITION BY cluster) AS size FROM {{ members }}) AS members
JOIN {{ vectors }} USING (person)
GROUP BY cluster, feature
