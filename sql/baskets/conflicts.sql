{#- The baskets in which a column that should have one value has several: the first, and how many. -#}
SELECT
    concat_ws(', ', {{ m.numbered("key", layout.keys) }}) AS basket,
    CAST(min({{ column }}) AS VARCHAR) AS first,
    CAST(max({{ column }}) AS VARCHAR) AS last,
    count(*) OVER () AS baskets
FROM {{ layout.rows }} AS rows
WHERE {{ m.has_key(layout) }}
GROUP BY {{ m.leading("segment", layout.segments) }}{{ m.numbered("key", layout.keys) }}
HAVING min({{ column }}) <> max({{ column }})
ORDER BY 1
LIMIT 1
