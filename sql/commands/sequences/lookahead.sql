{#- Follows a few sequences to their ends, to see an explosion coming. -#}

{#- The purchases of the customers who support the most sequences so far.

    Reads: events, ends.
    Makes: element, customer, code.
    A row is one item of one element. -#}
{% macro events(events, ends, customers) %}
SELECT * FROM {{ events }}
WHERE customer IN (
    SELECT customer FROM (SELECT customer, count(*) AS ends FROM {{ ends }} GROUP BY customer) AS counted
    ORDER BY ends DESC, customer ASC
    LIMIT {{ customers }}
)
{% endmacro %}

{#- The items, as extensions of the empty sequence.

    Reads: events, elements.
    Makes: prefix, step, element, customer, horizon.
    A row is an item and an element that holds it. -#}
{% macro first(events, elements) %}
SELECT 0 AS prefix, 2 * code AS step, element, events.customer, horizon
FROM {{ events }} AS events
JOIN {{ elements }} USING (element)
{% endmacro %}

{% macro followed(groups) %}
SELECT id, prefix, step FROM {{ groups }} WHERE is_followed
{% endmacro %}

{% macro totals(groups) %}
SELECT coalesce(sum(sure), 0) AS sure, coalesce(sum(estimate), 0) AS estimate FROM {{ groups }}
{% endmacro %}
