{#- The purchases of the customers who support the most sequences so far. -#}
SELECT * FROM {{ events }}
WHERE customer IN (
    SELECT customer FROM {{ ends }} GROUP BY customer ORDER BY count(*) DESC, customer ASC LIMIT {{ customers }}
)
