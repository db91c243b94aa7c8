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

{#- Reads: people, members.
    Makes: the result table `customers`.
    A row is one customer. -#}
{% macro customers(people, members) %}
SELECT customer, cluster FROM {{ people }} JOIN {{ members }} USING (person)
{% endmacro %}
