SELECT count(*) AS total FROM {{ table }} AS counted
