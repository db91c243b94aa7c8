{#- Customers' purchases, an item to a row. -#}

{#- An expression: a row with no time is skipped, like one with no customer. -#}
{% macro customer_with_time(time, customer) %}
CASE WHEN {{ m.plain(time.sql, time.column) }} IS NOT NULL THEN {{ customer.sql }} END
{% endmacro %}

{#- Reads: elements.
    Makes: element, customer, code.
    A row is one item of one element. -#}
{% macro events(elements) %}
SELECT element, customer, {{ d.each("codes") }} AS code FROM {{ elements }}
{% endmacro %}

{#- The last element in which each customer bought each item.

    Reads: events.
    Makes: customer, code, element.
    A row is a customer and an item. -#}
{% macro lasts(events) %}
SELECT customer, code, max(element) AS element FROM {{ events }} GROUP BY customer, code
{% endmacro %}
