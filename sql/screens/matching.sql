{#- The published items that some texts name, by value or else by label; NULL where one names nothing. -#}
WITH known AS (
    SELECT DISTINCT item, label FROM {{ items }}
{% if parents %}
    UNION
    SELECT item, label FROM {{ parents }}
{% endif %}
)
SELECT given.text, coalesce(by_value.item, by_label.item) AS item
FROM {{ given }} AS given
LEFT JOIN known AS by_value ON {{ d.comparable("by_value.item", column) }} = {{ m.exact_cast("given.text", column) }}
LEFT JOIN known AS by_label ON by_label.label = CASE WHEN by_value.item IS NULL THEN given.text END
