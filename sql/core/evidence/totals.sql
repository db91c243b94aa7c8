{#- For each itemset of a batch: its distinct customers, and its baskets' whole value.

    Reads: wanted, occurrences, basket_customers, basket_values.
    Makes: itemset, customers, basket_value.
    A row is one itemset. -#}
SELECT
    itemset
    {%- if basket_customers %}, coalesce(customers, 0) AS customers{% endif %}
    {%- if basket_values %}, basket_value{% endif +%}
FROM (SELECT * FROM {{ wanted }} WHERE id BETWEEN {{ first }} AND {{ last }}) AS batch
{% if basket_customers %}
LEFT JOIN (
    -- A bit for each customer: twice as fast as count(DISTINCT).
    SELECT id, CAST(sum({{ d.ones("word") }}) AS BIGINT) AS customers
    FROM (
        SELECT id, bit_or(bit) AS word
        FROM {{ occurrences }}
        JOIN (
            SELECT basket, {{ d.int_div("customer", 63) }} AS place, {{ m.bit("customer % 63") }} AS bit
            FROM {{ basket_customers }}
        ) AS bits USING (basket)
        GROUP BY id, place
    ) AS words
    GROUP BY id
) AS customer_counts USING (id)
{% endif %}
{% if basket_values %}
LEFT JOIN (
    SELECT id, sum(value) AS basket_value FROM {{ occurrences }} JOIN {{ basket_values }} USING (basket) GROUP BY id
) AS sums USING (id)
{% endif %}
