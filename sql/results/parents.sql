{#- The taxonomy as the run saw it, with rare items too, since a cart may hold one. -#}
SELECT kinship.item, coalesce(labels.label, kinship.item) AS label, ancestor AS parent
FROM {{ kinship }} AS kinship
LEFT JOIN (SELECT item, max(label) AS label FROM {{ counts }} GROUP BY item) AS labels ON labels.item = kinship.item
