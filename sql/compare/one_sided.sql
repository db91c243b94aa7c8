{#- How many segments have baskets in only one period. -#}
SELECT count(*) AS segments FROM (SELECT pair FROM {{ twins }} GROUP BY pair HAVING count(*) FILTER (WHERE total > 0) = 1) AS lonely
