SELECT code AS id, [2 * code] AS steps, count(DISTINCT customer) AS count FROM {{ events }} GROUP BY code
