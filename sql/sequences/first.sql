SELECT code AS id, [2 * code] AS steps, count(DISTINCT customer) AS count
FROM {{ events }}
GROUP BY code
HAVING count(DISTINCT customer) >= {{ min_count }}
