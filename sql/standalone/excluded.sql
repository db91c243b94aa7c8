{#- baskets/named_items.sql for items of unknown type: `exclude` names them by text, or else by label. -#}
{% set names = exclude | map("literal") | joined %}
WITH values_named AS (
    SELECT item, {{ d.text("item") }} AS text FROM {{ counts }} WHERE {{ d.text("item") }} IN ({{ names }})
)
SELECT 'exclude' AS role, item FROM {{ counts }}
WHERE item IN (SELECT item FROM values_named) OR (label IN ({{ names }}) AND label NOT IN (SELECT text FROM values_named))
