SELECT coalesce(label, CAST(item AS VARCHAR)) AS name, count, total FROM {{ counts }} WHERE item IS NOT NULL ORDER BY count DESC, item LIMIT 1
