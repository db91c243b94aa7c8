{#- The taxonomy as the run saw it, with rare items too, since a cart may hold one.

    Reads: ancestry, counts.
    Makes: the result table `parents`.
    A row is an item and one of its ancestors. -#}
SELECT ancestry.item, coalesce(labels.label, ancestry.item) AS label, ancestor AS parent
FROM {{ ancestry }} AS ancestry
LEFT JOIN (SELECT item, max(label) AS label FROM {{ counts }} GROUP BY item) AS labels ON labels.item = ancestry.item
