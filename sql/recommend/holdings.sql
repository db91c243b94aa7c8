SELECT person, feature, level, sum(spend) AS spend
FROM {{ purchases }}
JOIN {{ lineage }} USING (product)
WHERE counts
GROUP BY person, feature, level
