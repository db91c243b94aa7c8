{#- The best of some counted pairs: the most common, and the highest confidence and lift among them all. -#}
{% import "results/measures.sql" as measure %}
SELECT
    x.name AS first, y.name AS second, pairs.count, a.total,
    max({{ m.real("pairs.count") }} / least(a.count, b.count)) OVER () AS confidence,
    max({{ measure.lift("pairs.count", "a.count", "b.count", "a.total") }}) OVER () AS lift
FROM {{ pairs }} AS pairs
JOIN {{ items }} AS a ON a.code = {{ d.at("pairs.codes", 1) }}
JOIN {{ items }} AS b ON b.code = {{ d.at("pairs.codes", 2) }}
JOIN {{ names }} AS x ON x.item_id = least(a.item_id, b.item_id)
JOIN {{ names }} AS y ON y.item_id = greatest(a.item_id, b.item_id)
WHERE {{ d.len("pairs.codes") }} = 2
ORDER BY pairs.count DESC, a.code ASC, b.code ASC
LIMIT 1
