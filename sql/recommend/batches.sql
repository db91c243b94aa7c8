{#- Runs of `size` customers within a cluster. -#}
SELECT cluster, min(person) AS first, max(person) AS last
FROM (SELECT cluster, person, (row_number() OVER (PARTITION BY cluster ORDER BY person ASC) - 1) // {{ size }} AS batch FROM {{ members }}) AS numbered
GROUP BY cluster, batch
ORDER BY cluster ASC, batch ASC
