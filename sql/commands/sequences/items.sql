{#- Reads: level, codes, names.
    Makes: the result table `sequence_items`.
    A row is one frequent item. -#}
SELECT names.item, label, count, {{ m.real("count") }} / {{ total }} AS support
FROM {{ level }} AS level
JOIN {{ codes }} AS codes ON codes.code = level.id
JOIN {{ names }} AS names USING (item_id)
