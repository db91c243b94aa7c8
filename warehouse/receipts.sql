-- Writes receipts.csv for docs/tutorial.md: the demo warehouse's first quarter, as tills would export it.
-- It draws no random numbers, so the file is the same every time.
COPY (
    WITH purchases AS (
        SELECT store, day, order_id, false AS is_return, product, quantity
        FROM sales
        WHERE quarter = 1
    ),
    -- A supplier recalls two products, and people bring both back, on a receipt of their own.
    returns AS (
        SELECT DISTINCT store, day, order_id, true AS is_return, recalled.product, -1 AS quantity
        FROM purchases, (VALUES ('pesto'), ('prawns')) AS recalled (product)
        WHERE order_id % 40 = 0
    )
    SELECT
        store,
        -- Each store numbers its own receipts from 1.
        dense_rank() OVER (PARTITION BY store ORDER BY order_id, is_return) AS receipt,
        day, product, quantity
    FROM (FROM purchases UNION ALL FROM returns)
    ORDER BY order_id, is_return, product, quantity
) TO 'receipts.csv';
