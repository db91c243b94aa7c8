{#- Each coded item once. `name` is how it prints: its label, with its id where the label is shared. -#}
WITH coded AS (
    SELECT DISTINCT item_id, item FROM {{ codes }}
)
{% if has_labels %}
, labelled AS (
    SELECT item, coalesce(max(label), {{ d.text("item") }}) AS label FROM {{ counts }} WHERE item IS NOT NULL GROUP BY item
),
named AS (
    SELECT *, {{ m.printed_name() }} AS name
    FROM labelled
)
SELECT item_id, item, label, name FROM coded JOIN named USING (item)
{% else %}
SELECT item_id, item, {{ d.text("item") }} AS label, {{ d.text("item") }} AS name FROM coded
{% endif %}
