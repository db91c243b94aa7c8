{#- What known customers bought in the held-out rows. `product` is NULL for an item that is new.

    Reads: rows, people, products.
    Makes: person, product.
    A row is a customer and a product. -#}
SELECT DISTINCT person, product
FROM {{ rows }} AS rows
JOIN {{ people }} USING (customer)
LEFT JOIN (SELECT product, item FROM {{ products }}) AS products USING (item)
WHERE is_held_out
