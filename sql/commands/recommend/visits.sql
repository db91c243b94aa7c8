{#- Customers' visits, for `repeats`. Without `basket`, a visit is a customer's day. -#}

{% macro _gives(excluded) -%}
gives_item AND item IS NOT NULL
    {{- " AND item NOT IN (SELECT item FROM " ~ excluded ~ " WHERE item IS NOT NULL)" if excluded else "" }}
{%- endmacro %}

{#- Reads: seen, people, products, excluded.
    Makes: person, key_n, day_number, product.
    A row is one product of one visit. -#}
{% macro learnt(seen, people, products, excluded, keys) %}
SELECT DISTINCT person, {{ keys | each("{}, ") | joined("") }}basket_day AS day_number, product
FROM {{ seen }} AS seen
JOIN {{ people }} USING (customer)
JOIN (SELECT product, item FROM {{ products }}) AS products USING (item)
WHERE {{ _gives(excluded) }}
{% endmacro %}

{#- What each known customer bought on their first held-out visit. `product` is NULL for an item that is new.

    Reads: rows, people, products, excluded.
    Makes: person, product.
    A row is a customer and an item. -#}
{% macro held_out(rows, people, products, excluded, keys) %}
{% set order = keys | each(", {} ASC NULLS LAST") | joined("") %}
SELECT person, product
FROM (
    SELECT DISTINCT customer, item
    FROM (
        SELECT *, rank() OVER (PARTITION BY customer ORDER BY started ASC NULLS LAST{{ order }}) AS visit
        FROM (
            SELECT *, min(time) OVER (PARTITION BY customer, {{ keys | each("{}, ") | joined("") }}basket_day)
                AS started
            FROM {{ rows }} AS rows
            WHERE is_held_out AND {{ _gives(excluded) }}
        ) AS timed
    ) AS numbered
    WHERE visit = 1
) AS first_visits
JOIN {{ people }} USING (customer)
LEFT JOIN (SELECT product, item FROM {{ products }}) AS products USING (item)
{% endmacro %}
