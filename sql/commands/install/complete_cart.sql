{#- One cart, for related/carts.sql to score. -#}
{% from "standalone/any_type.sql" import by_bytes %}

{% macro items() %}
SELECT {{ by_bytes("item") }} AS item, label COLLATE "C" AS label, count FROM basketsql_given_items
{% endmacro %}

{% macro related() %}
SELECT {{ by_bytes("item") }} AS item, {{ by_bytes("other") }} AS other, gain FROM basketsql_given_related
{% endmacro %}

{% macro top(popular) %}
SELECT least(count(*), $top) FROM {{ popular }}
{% endmacro %}

{% macro cart(held, popular) %}
SELECT 1 AS cart, {{ m.or_no_numbers("list(code)") }} AS codes FROM {{ popular }} SEMI JOIN {{ held }} USING (item)
{% endmacro %}
