{#- Clusters numbered from the largest. -#}
SELECT person, CAST(dense_rank() OVER (ORDER BY size DESC, cluster ASC) AS INTEGER) AS cluster, size
FROM (SELECT person, cluster, count(*) OVER (PARTITION BY cluster) AS size FROM {{ members }}) AS sized
