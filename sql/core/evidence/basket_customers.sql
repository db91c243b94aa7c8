{#- Each basket's customers, as numbers.

    Reads: rows.
    Makes: basket, customer.
    A row is a basket and one of its customers. -#}
WITH pairs AS (
    SELECT DISTINCT basket, customer FROM {{ rows }} AS rows WHERE customer IS NOT NULL
)
SELECT basket, number AS customer
FROM pairs
JOIN (
    SELECT customer, CAST({{ d.row_id("customer") }} AS INTEGER) AS number FROM pairs GROUP BY customer
) AS numbers USING (customer)
