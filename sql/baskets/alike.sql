{#- Some items that differ only in letter case. -#}
SELECT min(item) AS first, max(item) AS last FROM {{ counts }} GROUP BY lower(item) HAVING min(item) <> max(item) ORDER BY 1 ASC LIMIT 3
