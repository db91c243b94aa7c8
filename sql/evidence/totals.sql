{#- For each itemset of a batch: its distinct customers, and its baskets' whole value. -#}
SELECT itemset{{ ", coalesce(customers, 0) AS customers" if basket_customers else "" }}{{ ", basket_value" if basket_values else "" }}
FROM (SELECT * FROM {{ wanted }} WHERE id BETWEEN {{ first }} AND {{ last }}) AS batch
{% if basket_customers %}
LEFT JOIN (
    -- A bit for each customer: twice as fast as count(DISTINCT).
    SELECT id, CAST(sum({{ d.ones("word") }}) AS BIGINT) AS customers
    FROM (
        SELECT id, bit_or({{ m.bit("customer % 63") }}) AS word
        FROM {{ occurrences }} JOIN {{ basket_customers }} USING (basket)
        GROUP BY id, {{ d.int_div("customer", 63) }}
    ) AS words
    GROUP BY id
) AS customer_counts USING (id)
{% endif %}
{% if basket_values %}
LEFT JOIN (
    SELECT id, sum(value) AS basket_value FROM {{ occurrences }} JOIN {{ basket_values }} USING (basket) GROUP BY id
) AS sums USING (id)
{% endif %}
