{#- Whether some segment has too few itemsets so far, and more items than were tried. -#}
SELECT count(*) AS segments
FROM {{ bars }}
JOIN (SELECT segment FROM {{ items }} GROUP BY segment HAVING count(*) > {{ commonest }}) AS larger USING (segment)
WHERE NOT is_reached
