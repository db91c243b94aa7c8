SELECT coalesce(label, item_text) AS name, count, total
FROM {{ counts }}
WHERE item IS NOT NULL
ORDER BY count DESC, item ASC
LIMIT 1
