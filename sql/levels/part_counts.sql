SELECT DISTINCT len(parts) AS parts FROM {{ wanted }} ORDER BY 1
