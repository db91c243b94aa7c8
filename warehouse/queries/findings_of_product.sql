-- Which findings name this product?
SELECT findings.region, rule, side, count, adjusted_lift
FROM mart.nightly_findings AS findings
JOIN mart.nightly_finding_items USING (finding_id)
WHERE label = 'ketchup'
ORDER BY findings.region, rank;
