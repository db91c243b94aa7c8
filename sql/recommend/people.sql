SELECT CAST(row_number() OVER (ORDER BY customer ASC) AS INTEGER) AS person, customer FROM {{ seen }} AS seen GROUP BY customer
