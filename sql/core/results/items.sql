{#- The items that stand in a found itemset.

    Reads: items, names, segments, found.
    Makes: the result table `items`.
    A row is one item. -#}
SELECT
    {{ m.segment_columns(layout) }}names.item, names.label, items.count,
    {{ m.real("items.count") }} / items.total AS support
FROM {{ items }} AS items
JOIN {{ names }} AS names ON names.item_id = items.item_id
JOIN {{ segments }} AS segments ON segments.segment = items.segment
{% if found %}
WHERE code IN (SELECT {{ d.each("codes") }} FROM {{ found }} AS found)
{% else %}
WHERE min_count IS NOT NULL
{% endif %}
