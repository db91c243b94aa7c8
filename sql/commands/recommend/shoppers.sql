{#- The customers, and the rows that the model may see. -#}

{#- The rows that the model may see. -#}
{% macro seen(rows) %}
SELECT * FROM {{ rows }} AS rows WHERE customer IS NOT NULL
{% endmacro %}

{#- Reads: seen.
    Makes: person, customer.
    A row is one customer, numbered as `person`. -#}
{% macro people(seen) %}
SELECT CAST(row_number() OVER (ORDER BY customer ASC) AS INTEGER) AS person, customer
FROM {{ seen }} AS seen
GROUP BY customer
{% endmacro %}

{#- For the miner, a customer's whole history is one basket. -#}
{% macro histories(holdings) %}
SELECT person AS key_1, feature AS item, true AS gives_item FROM {{ holdings }}
{% endmacro %}

{% macro as_members(table) %}
SELECT person AS member, own.* FROM {{ table }} AS own
{% endmacro %}

{#- Reads: members.
    Makes: person, cluster, size, seat.
    A row is one customer. Seats run through one cluster after another. -#}
{% macro seated(members) %}
SELECT member AS person, cluster, size, CAST(row_number() OVER (ORDER BY cluster ASC, member ASC) AS INTEGER) AS seat
FROM {{ members }} AS members
{% endmacro %}

{#- Reads: people, members.
    Makes: the result table `customers`.
    A row is one customer. -#}
{% macro customers(people, members) %}
SELECT customer, cluster FROM {{ people }} JOIN {{ members }} USING (person)
{% endmacro %}
