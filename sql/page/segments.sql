{#- Each segment's baskets, items and rules, largest first. -#}
{% import "page/segment_columns.sql" as page %}
SELECT {{ m.leading("segment", by | length) }}max(total) AS baskets, sum(is_item) AS products, sum(1 - is_item) AS rules
FROM (
    SELECT {{ page.keys(by, "items") }}round(items.count / support) AS total, 1 AS is_item FROM {{ items }} AS items
    UNION ALL
    SELECT {{ page.keys(by, "rules") }}total_baskets, 0 FROM {{ rules }} AS rules
) AS both_tables
{% if by %}
GROUP BY {{ m.numbered("segment", by | length) }}
ORDER BY max(total) DESC, {{ page.in_order(by) }}sum(is_item) DESC
{% endif %}
LIMIT {{ limit }}
