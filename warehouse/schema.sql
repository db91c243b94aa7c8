-- A small grocer's star schema. generate.sql fills it.

CREATE TABLE dim_product (
    product_id INTEGER PRIMARY KEY,
    product    VARCHAR NOT NULL,
    subclass   VARCHAR NOT NULL,
    class      VARCHAR NOT NULL,
    price      DECIMAL(6, 2) NOT NULL
);

CREATE TABLE dim_store (
    store_id INTEGER PRIMARY KEY,
    store    VARCHAR NOT NULL,
    region   VARCHAR NOT NULL
);

CREATE TABLE dim_customer (
    customer_id    INTEGER PRIMARY KEY,
    home_store_id  INTEGER NOT NULL,
    lifestyle      VARCHAR NOT NULL,
    age            INTEGER NOT NULL,
    household_size INTEGER NOT NULL,
    has_app        BOOLEAN NOT NULL,
    has_card       BOOLEAN NOT NULL,
    gets_offers    BOOLEAN NOT NULL
);

CREATE TABLE dim_date (
    day        DATE PRIMARY KEY,
    quarter    INTEGER NOT NULL,
    month      INTEGER NOT NULL,
    weekday    VARCHAR NOT NULL,
    is_weekend BOOLEAN NOT NULL
);

-- A row for each line of a receipt. As at a real till, a product can be on two lines of one order.
CREATE TABLE fact_sales (
    order_id    INTEGER NOT NULL,
    line        INTEGER NOT NULL,
    day         DATE NOT NULL,
    store_id    INTEGER NOT NULL,
    customer_id INTEGER NOT NULL,
    product_id  INTEGER NOT NULL,
    quantity    INTEGER NOT NULL,
    amount      DECIMAL(8, 2) NOT NULL
);

CREATE VIEW sales AS
SELECT fact_sales.*, product, subclass, class, store, region, lifestyle, quarter, month, is_weekend
FROM fact_sales
JOIN dim_product USING (product_id)
JOIN dim_store USING (store_id)
JOIN dim_customer USING (customer_id)
JOIN dim_date USING (day);
