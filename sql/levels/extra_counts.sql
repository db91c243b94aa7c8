{#- How many itemsets have each number of extras. -#}
SELECT len(extras) AS extras, count(*) AS itemsets FROM {{ extras }} WHERE len(extras) > 0 GROUP BY 1
