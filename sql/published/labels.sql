SELECT label FROM {{ items }} GROUP BY label ORDER BY max(count) DESC, label ASC LIMIT 5000
