-- The Harbour store's own best pairs, mined on the spot. It needs `basketsql install`.
CREATE TEMPORARY VIEW harbour AS SELECT * FROM sales WHERE store = 'Harbour';

SELECT rule, count, confidence, lift
FROM association_rules('harbour', order_id, product, min_support := '2%', max_length := 2)
ORDER BY lift_low DESC
LIMIT 20;
