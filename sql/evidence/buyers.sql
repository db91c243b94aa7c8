{#- Each basket's customers, as numbers. -#}
SELECT basket, CAST(dense_rank() OVER (ORDER BY customer) AS INTEGER) AS customer
FROM (SELECT DISTINCT basket, customer FROM {{ rows }} AS rows WHERE customer IS NOT NULL) AS pairs
