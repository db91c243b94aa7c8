{#- What carts hold that the published result does not: items, and segments if the carts name them. -#}
{% macro spelled(values) -%}
concat_ws(', '{% for value in values %}, coalesce(CAST({{ value }} AS VARCHAR), 'NULL'){% endfor %})
{%- endmacro %}
WITH basketsql_carts AS MATERIALIZED (SELECT * FROM {{ carts }} AS carts)
SELECT 'frequent item' AS what, count(text) AS unknown_count, min(text) AS first
FROM {{ matched }} AS matched
WHERE item IS NULL
{% if shared %}
UNION ALL
SELECT 'segment', count(*), min(segment)
FROM (
    SELECT {{ spelled(shared | each("segment_{}")) }} AS segment FROM basketsql_carts
    EXCEPT
    SELECT {{ spelled(shared_names | map("identifier")) }} FROM {{ items }}
) AS unknown
{% endif %}
