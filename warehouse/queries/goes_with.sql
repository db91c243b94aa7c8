-- What goes with this product? An adjusted_lift near 1 means no link.
SELECT region, other_label AS goes_with, count, confidence, adjusted_lift
FROM mart.nightly_pairs
WHERE item_label = 'bread' AND count >= 20
ORDER BY count - expected DESC
LIMIT 20;
