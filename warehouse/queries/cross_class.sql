-- Pairs that cross the shop: candidates for a second placement.
SELECT a.product, a.class, b.product AS goes_with, b.class AS from_class, pairs.region, confidence, adjusted_lift
FROM mart.nightly_pairs AS pairs
JOIN dim_product AS a ON a.product_id = pairs.item
JOIN dim_product AS b ON b.product_id = pairs.other
WHERE a.class <> b.class AND adjusted_lift > 2 AND count >= 20
ORDER BY adjusted_lift DESC
LIMIT 20;
