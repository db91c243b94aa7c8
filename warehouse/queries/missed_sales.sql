-- Orders that held a reliable finding's left side but not its right, and what the missing item would have brought.
WITH held AS (
    SELECT DISTINCT region, order_id, product_id AS item FROM sales WHERE day IN (SELECT day FROM mart.nightly_days)
),
sides AS (
    SELECT *, count(*) OVER (PARTITION BY finding_id) AS items FROM mart.nightly_finding_items
),
missed AS (
    SELECT finding_id, order_id
    FROM sides JOIN held USING (region, item)
    GROUP BY finding_id, order_id, items
    HAVING count(*) = items - 1 AND max(side) = 'antecedent'
)
SELECT findings.region, rule, count(*) AS orders, sum(price) AS missed
FROM mart.nightly_findings AS findings
JOIN missed USING (finding_id)
JOIN sides USING (finding_id)
JOIN dim_product ON product_id = item
WHERE confidence > 0.8 AND side = 'consequent'
GROUP BY findings.region, rule
ORDER BY missed DESC
LIMIT 20;
