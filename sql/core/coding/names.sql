{#- Each coded item once. `name` is how it prints: its label, with its id where the label is shared.

    Reads: codes, counts.
    Makes: item_id, item, item_text, label, name.
    A row is one item. -#}
WITH coded AS (
    SELECT DISTINCT item_id, item FROM {{ codes }}
),
labelled AS (
    SELECT item, item_text, coalesce(max(label), item_text) AS label
    FROM {{ counts }}
    WHERE item IS NOT NULL
    GROUP BY item, item_text
)
SELECT item_id, item, item_text, label, name
FROM coded
JOIN (
    SELECT *, {{ m.printed_name("item_text") if has_labels else "label" }} AS name FROM labelled
) AS named USING (item)
