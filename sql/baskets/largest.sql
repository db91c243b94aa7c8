{#- The basket with the most frequent items. -#}
SELECT {{ m.key_text(layout) }} AS basket, count(DISTINCT code) AS size
FROM {{ entries }} AS entries
GROUP BY segment, {{ m.numbered("key", layout.keys) }}
ORDER BY size DESC, basket ASC
LIMIT 1
