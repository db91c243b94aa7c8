{#- Each coded item once. `name` is how it prints: its label, with its id where the label is shared. -#}
WITH coded AS (
    SELECT DISTINCT item_id, item FROM {{ codes }}
)
{% if has_labels %}
, labelled AS (
    SELECT item, coalesce(max(label), CAST(item AS VARCHAR)) AS label FROM {{ counts }} WHERE item IS NOT NULL GROUP BY item
),
named AS (
    SELECT *, CASE WHEN count(*) OVER (PARTITION BY label) > 1 THEN concat(label, ' [', item, ']') ELSE label END AS name
    FROM labelled
)
SELECT item_id, item, label, name FROM coded JOIN named USING (item)
{% else %}
SELECT item_id, item, CAST(item AS VARCHAR) AS label, CAST(item AS VARCHAR) AS name FROM coded
{% endif %}
