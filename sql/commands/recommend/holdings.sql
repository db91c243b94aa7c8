{#- Reads: purchases, lineage.
    Makes: person, feature, level, spend.
    A row is a customer and a feature that they bought, with what they spent on it. -#}
SELECT person, feature, level, sum(spend) AS spend
FROM {{ purchases }}
JOIN {{ lineage }} USING (product)
WHERE counts
GROUP BY person, feature, level
