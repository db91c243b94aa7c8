{#- Each item, with its parents. It is eligible only if all its rows are. -#}
SELECT
    CAST(row_number() OVER (ORDER BY item) AS INTEGER) AS product, item,
    coalesce(max(CAST({{ "label" if has_labels else "NULL" }} AS VARCHAR)), CAST(item AS VARCHAR)) AS label,
{% for n in range(1, levels + 1) %}
    max(CAST(parent_{{ n }} AS VARCHAR)) AS parent_{{ n }},
{% endfor %}
    bool_and(coalesce(is_eligible, false)) AND bool_or(coalesce(gives_item, false)) AS is_eligible
FROM {{ seen }} AS seen
WHERE item IS NOT NULL
GROUP BY item
