-- What is special in this region?
SELECT region, antecedent_text, consequent_text, count, adjusted_lift, elsewhere_lift
FROM mart.nightly_findings
WHERE is_distinctive
ORDER BY region, rank;
