{#- For each itemset of a batch: its distinct customers, its baskets' whole value, and each item's share of it. -#}
WITH batch AS (
    SELECT * FROM {{ wanted }} WHERE id BETWEEN {{ first }} AND {{ last }}
)
{% if buyers %}
, customers AS (
    -- A bit for each customer: twice as fast as count(DISTINCT).
    SELECT id, CAST(sum(bit_count(word)) AS BIGINT) AS customers
    FROM (
        SELECT id, bit_or(CAST(1 AS BIGINT) << customer % 63) AS word
        FROM {{ occurrences }} JOIN {{ buyers }} USING (basket)
        GROUP BY id, customer // 63
    ) AS words
    GROUP BY id
)
{% endif %}
{% if takings %}
, takings AS (
    SELECT id, sum(value) AS basket_value FROM {{ occurrences }} JOIN {{ takings }} USING (basket) GROUP BY id
)
{% endif %}
{% if amounts %}
, by_item AS (
    SELECT member, sum(value) AS value
    FROM {{ occurrences }}
    JOIN {{ members }} USING (id)
    JOIN {{ amounts }} ON slot = (CAST(code AS BIGINT) << 32) + basket
    GROUP BY member
),
amounts AS (
    SELECT id, list({'code': code, 'value': value}) AS amounts FROM by_item JOIN {{ members }} USING (member) GROUP BY id
)
{% endif %}
SELECT itemset{{ ", coalesce(customers, 0) AS customers" if buyers else "" }}{{ ", basket_value" if takings else "" }}{{ ", amounts" if amounts else "" }}
FROM batch
{% for name, is_given in [("customers", buyers), ("takings", takings), ("amounts", amounts)] if is_given %}
LEFT JOIN {{ name }} USING (id)
{% endfor %}
