-- Orders that held a reliable rule's left side but not its right, and what the missing item would have brought.
WITH orders AS (
    SELECT region, order_id, list(product_id) AS held FROM sales SEMI JOIN mart.nightly_days USING (day) GROUP BY ALL
)
SELECT region, rule, count(*) AS orders, sum(price) AS missed
FROM mart.nightly_rules
JOIN orders USING (region)
JOIN dim_product ON product_id = consequent[1]
WHERE confidence > 0.8 AND len(consequent) = 1 AND list_has_all(held, antecedent) AND NOT list_has_all(held, consequent)
GROUP BY ALL
ORDER BY missed DESC
LIMIT 20;
