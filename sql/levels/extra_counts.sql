{#- How many itemsets have each number of extras. -#}
SELECT {{ d.len("stored.extras") }} AS extras, count(*) AS itemsets FROM {{ extras }} AS stored WHERE {{ d.len("stored.extras") }} > 0 GROUP BY 1
