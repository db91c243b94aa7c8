{#- One cart, for related/carts.sql to score. Only the rows that can matter to it are read. -#}
{% from "standalone/any_type.sql" import by_bytes %}

{% macro items() %}
SELECT {{ by_bytes("item") }} AS item, label COLLATE "C" AS label, count FROM basketsql_given_items
{% endmacro %}

{% macro lists(held) %}
SELECT {{ by_bytes("item") }} AS item, {{ by_bytes("other") }} AS other, gain
FROM basketsql_given_related
SEMI JOIN {{ held }} USING (item)
{% endmacro %}

{#- The cart's items, those in their lists, and enough best sellers. -#}
{% macro relevant(items, lists, held) %}
SELECT * FROM {{ items }}
WHERE item IN (SELECT item FROM {{ held }} UNION ALL SELECT other FROM {{ lists }}) OR count >= (
    SELECT min(count) FROM (
        SELECT count FROM {{ items }} ANTI JOIN {{ held }} USING (item) ORDER BY count DESC LIMIT $top
    ) AS best_sellers
)
{% endmacro %}

{% macro total(items) %}
SELECT sum(count) FROM {{ items }}
{% endmacro %}

{% macro top(popular) %}
SELECT least(count(*), $top) FROM {{ popular }}
{% endmacro %}

{% macro cart(held, popular) %}
SELECT 1 AS cart, {{ m.or_no_numbers("list(code)") }} AS codes FROM {{ popular }} SEMI JOIN {{ held }} USING (item)
{% endmacro %}
