SELECT min(id) AS first, max(id) AS last FROM {{ wanted }} GROUP BY batch ORDER BY batch ASC
