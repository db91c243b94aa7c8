{#- The last element in which each customer bought each item. -#}
SELECT customer, code, max(element) AS element FROM {{ events }} GROUP BY customer, code
