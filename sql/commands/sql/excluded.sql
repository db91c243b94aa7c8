{#- coding/named_items.sql for items of unknown type: `exclude` names them by value, or else by label. -#}
WITH given AS (
    SELECT * FROM (VALUES ({{ exclude | map("literal") | joined("), (") }})) AS given (text)
),
values_named AS (
    SELECT item, text FROM {{ counts }} CROSS JOIN given
    WHERE {{ d.is_named("item", "text") }}
)
SELECT 'exclude' AS role, item FROM values_named
UNION ALL
SELECT 'exclude', item FROM {{ counts }} JOIN given ON label = text WHERE text NOT IN (SELECT text FROM values_named)
