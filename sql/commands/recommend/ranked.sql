{#- The products that may be recommended, most bought first.

    Reads: features, products.
    Makes: product, buyers, place.
    A row is one product. -#}
SELECT product, buyers, row_number() OVER (ORDER BY buyers DESC, product ASC) AS place
FROM {{ features }}
JOIN {{ products }} ON product = feature
WHERE level = 0 AND is_eligible
