{#- What `related` reads from the source besides the baskets. -#}

{#- Reads: layout.entries, items.
    Makes: code, parent.
    A row is an item, with a number for its commonest parent at one level. -#}
{% macro parents(layout, items, level) %}
SELECT code, CAST(dense_rank() OVER (ORDER BY value ASC) AS INTEGER) AS parent
FROM {{ m.commonest("parent_" ~ level, layout.entries) }} AS named
JOIN {{ items }} AS items ON items.item = named.item
{% endmacro %}

{#- Reads: layout.entries, items.
    Makes: customer, code, purchases, value.
    A row is all that one customer bought of one item. -#}
{% macro holdings(layout, items, type) %}
SELECT customer, code, count(*) AS purchases{% if type %}, {{ m.exact_sum("value", type) }} AS value{% endif +%}
FROM {{ layout.entries }} AS entries
JOIN {{ items }} AS items ON items.item = entries.item
WHERE customer IS NOT NULL
GROUP BY customer, code
{% endmacro %}

{#- Reads: layout.rows, entries.
    Makes: code, value, basket_value.
    A row is one item, with its own value and that of the baskets that hold it. -#}
{% macro item_values(layout, entries, type) %}
{% set key = m.numbered("key", layout.keys) %}
SELECT code, {{ m.exact_sum("held.value", type) }} AS value, sum(baskets.value) AS basket_value
FROM (
    SELECT {{ key }}, code, {{ m.exact_sum("value", type) }} AS value
    FROM {{ entries }} AS entries
    GROUP BY {{ key }}, code
) AS held
JOIN (
    SELECT {{ key }}, {{ m.exact_sum("value", type) }} AS value FROM {{ layout.rows }} AS rows GROUP BY {{ key }}
) AS baskets ON true{{ m.and_same_key(layout, "held", "baskets") }}
GROUP BY code
{% endmacro %}
