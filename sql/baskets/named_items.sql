{#- The items that options name: by value, cast to the items' type, or else by label. `item` is NULL
    where nothing matches. A minimum support that goes with the name is numerator / denominator. -#}
WITH given AS (
    SELECT
        unnest([{{ given | map(attribute="role") | map("literal") | joined }}]) AS role,
        unnest([{{ given | map(attribute="text") | map("literal") | joined }}]) AS text,
        unnest([{{ given | map(attribute="support.numerator") | joined }}]) AS numerator,
        unnest([{{ given | map(attribute="support.denominator") | joined }}]) AS denominator
),
typed AS (
    SELECT *, CASE
    {% if class_column %}
        WHEN role = 'class_support' THEN {{ (target + "=") | literal }} || CAST({{ m.exact_cast("text", class_column) }} AS VARCHAR)
    {% endif %}
        WHEN true THEN {{ m.exact_cast("text", item_column) }}
    END AS value
    FROM given
),
known AS (
    SELECT item, max(label) AS label FROM {{ counts }} WHERE item IS NOT NULL GROUP BY item
)
SELECT role, text, numerator, denominator, coalesce(by_value.item, by_label.item) AS item
FROM typed
LEFT JOIN known AS by_value ON by_value.item = typed.value
LEFT JOIN known AS by_label ON by_label.label = CASE WHEN by_value.item IS NULL THEN typed.text END
