{#- The baskets in which a column that should have one value has several: the first, and how many. -#}
SELECT
    {{ m.key_text(layout) }} AS basket,
    min({{ d.text(column) }}) AS first,
    max({{ d.text(column) }}) AS last,
    count(*) OVER () AS baskets
FROM {{ layout.rows }} AS rows
WHERE {{ m.has_key(layout) }}
GROUP BY {{ m.leading("segment", layout.segments) }}{{ m.numbered("key", layout.keys) }}
HAVING min({{ d.text(column) }}) <> max({{ d.text(column) }})
ORDER BY 1 ASC
LIMIT 1
