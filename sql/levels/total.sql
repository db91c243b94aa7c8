SELECT coalesce(sum(itemsets), 0) AS itemsets FROM {{ sure }}
