SELECT coalesce(sum(rows), 0) AS entries FROM {{ counts }}
