{#- The items that `exclude` names, by value or else by label, in the shape of baskets/named_items.sql. -#}
{% set names = exclude | map("literal") | joined %}
WITH values_named AS (
    SELECT item, {{ d.text("item") }} AS text FROM {{ counts }} WHERE {{ d.text("item") }} IN ({{ names }})
)
SELECT 'exclude' AS role, item FROM {{ counts }}
WHERE item IN (SELECT item FROM values_named) OR (label IN ({{ names }}) AND label NOT IN (SELECT text FROM values_named))
