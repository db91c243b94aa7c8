{#- The basket with the most frequent items. -#}
SELECT concat_ws(', ', {{ m.numbered("key", layout.keys) }}) AS basket, count(DISTINCT code) AS size
FROM {{ entries }} AS entries
GROUP BY segment, {{ m.numbered("key", layout.keys) }}
ORDER BY size DESC, basket
LIMIT 1
