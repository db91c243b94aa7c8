SELECT label FROM {{ items }} GROUP BY label ORDER BY max(count) DESC, label LIMIT 5000
