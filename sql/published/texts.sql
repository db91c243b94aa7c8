{#- The texts that name items: those of an option, or of carts. -#}

{% macro given(texts) %}
{% for text in texts %}SELECT {{ text | literal }} AS text{{ "" if loop.last else " UNION ALL " }}{% endfor %}
{% endmacro %}

{#- One cart, in the shape of published/carts.sql. -#}
{% macro as_one_cart(texts) %}
SELECT 0 AS key_1, text FROM {{ texts }} AS texts
{% endmacro %}

{% macro of_carts() %}
SELECT DISTINCT text FROM basketsql_carts
{% endmacro %}
