-- A year of made-up sales: 40,000 orders by 3,000 customers. README.md lists the planted patterns.

-- A number in [0, 1) that depends only on its arguments, so every run and DuckDB version makes the same data.
-- Change the seed for another year with the same patterns.
CREATE TEMPORARY MACRO draw(purpose, id) AS md5_number_lower(concat('seed 1', purpose, id)) % 1000000 / 1000000;

-- Within a shelf, the first products sell most. `pull` is how often shoppers pick from it unprompted.
CREATE TEMPORARY TABLE shelves AS
FROM (VALUES
    ('Dairy', 'Milk', 1.40, 10, ['whole milk', 'skimmed milk', 'oat milk', 'cream']),
    ('Dairy', 'Cheese', 3.20, 5, ['cheddar', 'mozzarella', 'parmesan', 'feta', 'brie', 'halloumi']),
    ('Dairy', 'Eggs and butter', 2.40, 5, ['eggs', 'butter', 'margarine']),
    ('Dairy', 'Yoghurt', 1.60, 4, ['plain yoghurt', 'fruit yoghurt', 'Greek yoghurt', 'kefir']),
    ('Bakery', 'Bread', 1.80, 8, ['bread', 'baguette', 'rye loaf', 'bagels', 'burger buns', 'pitta']),
    ('Bakery', 'Pastry', 1.50, 3, ['croissants', 'muffins', 'doughnuts', 'scones']),
    ('Produce', 'Fruit', 2.10, 9, ['bananas', 'apples', 'oranges', 'grapes', 'strawberries', 'lemons', 'mangoes']),
    ('Produce', 'Vegetables', 1.30, 9, ['potatoes', 'onions', 'tomatoes', 'carrots', 'peppers', 'spinach', 'leeks']),
    ('Produce', 'Herbs', 0.90, 1.5, ['garlic', 'basil', 'coriander', 'ginger']),
    ('Meat and fish', 'Meat', 5.50, 5, ['chicken', 'minced beef', 'bacon', 'sausages', 'beef patties', 'steak']),
    ('Meat and fish', 'Fish', 6.00, 2, ['tuna', 'salmon', 'cod', 'prawns']),
    ('Pantry', 'Pasta and rice', 1.40, 4, ['rice', 'spaghetti', 'penne', 'instant noodles', 'couscous']),
    ('Pantry', 'Sauces', 2.00, 2, ['mayonnaise', 'ketchup', 'pasta sauce', 'pesto', 'soy sauce', 'salsa']),
    ('Pantry', 'Baking', 1.50, 2, ['flour', 'sugar', 'cocoa', 'yeast']),
    ('Pantry', 'Breakfast', 2.70, 4, ['cornflakes', 'jam', 'muesli', 'honey', 'peanut butter']),
    ('Pantry', 'Sushi', 3.10, 0.02, ['sushi rice', 'nori', 'wasabi']),
    ('Pantry', 'Pickles', 2.20, 0.03, ['capers', 'anchovies']),
    ('Drinks', 'Hot drinks', 4.20, 3, ['tea', 'ground coffee', 'green tea', 'coffee pods']),
    ('Drinks', 'Soft drinks', 1.60, 5, ['cola', 'orange juice', 'sparkling water', 'energy drink', 'tonic']),
    ('Drinks', 'Beer and wine', 7.50, 3, ['lager', 'red wine', 'white wine', 'cider', 'gin']),
    ('Snacks', 'Savoury', 1.70, 4, ['crisps', 'tortilla chips', 'peanuts', 'popcorn']),
    ('Snacks', 'Sweet', 1.50, 4, ['chocolate', 'biscuits', 'ice cream', 'liquorice']),
    ('Household', 'Cleaning', 2.90, 3, ['toilet roll', 'washing-up liquid', 'laundry powder', 'bin bags', 'descaler']),
    ('Household', 'Appliances', 59.00, 0.15, ['coffee machine', 'kettle', 'toaster']),
    ('Baby', 'Baby care', 6.50, 0.3, ['nappies', 'baby wipes', 'baby food', 'formula']),
    ('Pets', 'Pet food', 3.80, 0.3, ['cat food', 'dog food', 'cat litter', 'dog treats'])
) AS shelves (class, subclass, price, pull, products);

CREATE TEMPORARY TABLE range_on_sale AS
SELECT row_number() OVER (ORDER BY class, subclass, place) AS product_id, *
FROM (SELECT * EXCLUDE (products), unnest(products) AS product, generate_subscripts(products, 1) AS place FROM shelves);

INSERT INTO dim_product
SELECT product_id, product, subclass, class, price * (0.8 + 0.5 * draw('price', product)) FROM range_on_sale;

INSERT INTO dim_store VALUES
    (1, 'High Street', 'Town'), (2, 'Campus', 'Town'), (3, 'Harbour', 'Coast'),
    (4, 'Dunes', 'Coast'), (5, 'Mill Lane', 'Country'), (6, 'Ring Road', 'Country');

INSERT INTO dim_date
SELECT day, quarter(day), month(day), dayname(day), isodow(day) > 5
FROM (SELECT DATE '2025-01-01' + CAST(range AS INTEGER) AS day FROM range(365));

-- Each lifestyle picks from some shelves several times as often.
CREATE TEMPORARY TABLE lifestyles AS
FROM (VALUES
    (0, 'young family', 27, 3, MAP {'Baby care': 40, 'Yoghurt': 3, 'Cleaning': 2}),
    (1, 'student', 18, 1, MAP {'Soft drinks': 4, 'Savoury': 5, 'Pasta and rice': 3}),
    (2, 'keen cook', 33, 2, MAP {'Herbs': 8, 'Fish': 5, 'Vegetables': 2, 'Baking': 3}),
    (3, 'pet owner', 38, 1, MAP {'Pet food': 50, 'Meat': 2}),
    (4, 'retired', 64, 1, MAP {'Hot drinks': 4, 'Pastry': 4, 'Breakfast': 2})
) AS lifestyles (number, lifestyle, youngest, smallest, tastes);

INSERT INTO dim_customer
SELECT
    id, 1 + floor(6 * draw('store', id)), lifestyle,
    youngest + floor(14 * draw('age', id)), smallest + floor(2.5 * draw('size', id)),
    draw('online', id) < 1.15 - youngest / 60, draw('card', id) < 0.6, draw('online', id) < 0.85 - youngest / 80
FROM range(1, 3001) AS customers (id)
JOIN lifestyles ON number = floor(5 * draw('lifestyle', id));

CREATE TEMPORARY TABLE orders AS
SELECT
    id AS order_id, customer_id, lifestyle,
    DATE '2025-01-01' + CAST((id - 1) * 365 // 40000 AS INTEGER) AS day,
    CASE WHEN draw('away', id) < 0.85 THEN home_store_id ELSE 1 + floor(6 * draw('other', id)) END AS store_id,
    CAST(ceil(-ln(1 - draw('lines', id)) * (2.5 + household_size / 2) + 0.001) AS INTEGER) AS picks
FROM range(1, 40001) AS orders (id)
JOIN dim_customer ON customer_id = 1 + floor(3000 * pow(draw('customer', id), 1.4));

CREATE TEMPORARY TABLE picks AS
WITH weights AS (
    SELECT lifestyle, product, product_id, CAST(pull * coalesce(tastes[subclass], 1) * 6000 / (place + 1) AS BIGINT) AS weight
    FROM lifestyles, range_on_sale
),
ladder AS (
    SELECT lifestyle, product,
        (sum(weight) OVER (PARTITION BY lifestyle ORDER BY product_id) - weight) / sum(weight) OVER (PARTITION BY lifestyle) AS rung
    FROM weights
),
hands AS (
    SELECT order_id, lifestyle, draw('pick', concat(order_id, '-', unnest(range(picks)))) AS reach FROM orders
)
SELECT order_id, product FROM hands ASOF JOIN ladder ON hands.lifestyle = ladder.lifestyle AND reach >= rung;

-- Planted: products that are bought together. `share` of the orders that fit get each product with chance `each`.
INSERT INTO picks
SELECT order_id, product
FROM (
    SELECT order_id, name, each, unnest(products) AS product
    FROM orders
    JOIN (VALUES
        ('pasta night', ['spaghetti', 'pasta sauce'], 0.05, 0.9, NULL, NULL, 1, 12),
        ('dips', ['tortilla chips', 'salsa'], 0.03, 0.9, NULL, NULL, 1, 12),
        ('toast', ['bread', 'butter', 'jam'], 0.06, 0.8, NULL, NULL, 1, 12),
        ('burgers', ['burger buns', 'beef patties', 'ketchup'], 0.03, 0.9, NULL, NULL, 1, 12),
        ('cake', ['flour', 'sugar', 'eggs'], 0.025, 0.85, NULL, NULL, 1, 12),
        ('sushi', ['sushi rice', 'nori', 'wasabi'], 0.004, 0.9, NULL, NULL, 1, 12),
        ('late night', ['instant noodles', 'energy drink'], 0.08, 0.9, 2, NULL, 1, 12),
        ('catch of the day', ['salmon', 'lemons'], 0.08, 0.9, 3, NULL, 1, 12),
        ('one habit', ['capers', 'anchovies'], 0.9, 1, NULL, 1, 1, 12),
        ('promotion', ['strawberries', 'cream'], 0.04, 0.9, NULL, NULL, 7, 12),
        ('summer', ['ice cream'], 0.15, 1, NULL, NULL, 7, 9)
    ) AS patterns (name, products, share, each, only_store, only_customer, first_month, last_month)
        ON month(day) BETWEEN first_month AND last_month
        AND store_id = coalesce(only_store, store_id) AND customer_id = coalesce(only_customer, customer_id)
    WHERE draw(name, order_id) < share
)
WHERE draw(product, order_id) < each;

-- Planted: two products that are launched on the same day. Nobody buys one for the sake of the other.
INSERT INTO dim_product
SELECT (SELECT max(product_id) FROM dim_product) + place, product, subclass, class, price
FROM (VALUES (1, 'cold brew', 'Soft drinks', 'Drinks', 2.40), (2, 'protein bar', 'Sweet', 'Snacks', 1.20))
    AS launched (place, product, subclass, class, price);

INSERT INTO picks
SELECT order_id, product FROM orders, (VALUES ('cold brew'), ('protein bar')) AS launched (product)
WHERE day >= DATE '2025-11-17' AND draw(product, order_id) < 0.03 * picks;

-- Planted: purchases that follow others, on the customer's next visit or the one after.
INSERT INTO picks
WITH visits AS (
    SELECT order_id, customer_id, dense_rank() OVER (PARTITION BY customer_id ORDER BY day) AS visit FROM orders
)
SELECT later.order_id, followed_by
FROM picks
JOIN (VALUES
    ('coffee machine', 'coffee pods', 1, 0.85),
    ('coffee machine', 'descaler', 2, 0.7)
) AS patterns (product, followed_by, visits_later, chance) USING (product)
JOIN visits AS earlier USING (order_id)
JOIN visits AS later ON later.customer_id = earlier.customer_id AND later.visit = earlier.visit + visits_later
WHERE draw(followed_by, later.order_id) < chance;

-- Planted: alternatives. Only one customer in eight likes salty cheese, and takes either kind in place of any other.
UPDATE picks
SET product = CASE
    WHEN draw('salty', customer_id) >= 0.125 THEN MAP {'feta': 'parmesan', 'halloumi': 'brie'}[product]
    WHEN draw('either', picks.order_id) < 0.55 THEN 'feta'
    ELSE 'halloumi'
END
FROM orders
WHERE orders.order_id = picks.order_id AND (
    product IN ('feta', 'halloumi')
    OR product IN ('cheddar', 'mozzarella', 'parmesan', 'brie') AND draw('salty', customer_id) < 0.125
);

INSERT INTO fact_sales
SELECT order_id, line, day, store_id, customer_id, product_id, quantity, quantity * price
FROM (
    SELECT *, CASE WHEN price < 5 AND draw('quantity', concat(order_id, '-', line)) < 0.2 THEN 2 ELSE 1 END AS quantity
    FROM (
        SELECT *, row_number() OVER (PARTITION BY order_id ORDER BY product_id) AS line
        FROM picks JOIN dim_product USING (product) JOIN orders USING (order_id)
    )
)
ORDER BY order_id, line;

DROP TABLE picks;
DROP TABLE orders;
DROP TABLE lifestyles;
DROP TABLE range_on_sale;
DROP TABLE shelves;
DROP MACRO draw;
