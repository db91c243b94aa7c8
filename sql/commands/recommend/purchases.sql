{#- All that each customer bought. Only what `counts` shapes the model, but none of it is recommended.
    Without a value, spending is counted in baskets, or else in rows.

    Reads: excluded, seen, people, products.
    Makes: person, product, counts, spend.
    A row is a customer and a product. -#}
SELECT
    person, product, bool_or(coalesce(gives_item, false) AND NOT is_excluded) AS counts,
{% if has_value %}
    greatest(0, {{ m.exact_sum("CASE WHEN gives_item THEN value END", "DECIMAL(38, 8)") }}) AS spend
FROM {{ seen }} AS seen
{% elif keys %}
    count(*) AS spend
FROM (
    SELECT customer, item, bool_or(gives_item) AS gives_item FROM {{ seen }} AS seen
    GROUP BY customer, item, {{ keys | joined }}
) AS baskets
{% else %}
    count(*) AS spend
FROM {{ seen }} AS seen
{% endif %}
JOIN {{ people }} USING (customer)
JOIN (
    SELECT
        product, item,
        {{ "item IN (SELECT item FROM " ~ excluded ~ " WHERE item IS NOT NULL)" if excluded else "false" }}
            AS is_excluded
    FROM {{ products }}
) AS products USING (item)
GROUP BY person, product
