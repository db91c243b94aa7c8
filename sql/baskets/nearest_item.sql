{#- The most common item that got no code. -#}
SELECT coalesce(label, {{ d.text("item") }}) AS name, count, total
FROM {{ counts }} AS counts
WHERE item IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM {{ items }} AS items WHERE items.item = counts.item AND items.segment = counts.segment AND items.count >= items.lowest)
ORDER BY {{ m.real("count") }} / total DESC, count DESC, item ASC
LIMIT 1
