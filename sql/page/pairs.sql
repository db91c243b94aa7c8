{#- The pairs for a page, taking turns among products so that each shows its best. -#}
{% import "page/segment_columns.sql" as page %}
WITH names AS (
    SELECT item, {{ m.printed_name() }} AS name
    FROM (SELECT DISTINCT item, label FROM {{ items }}) AS labels
),
ranked AS (
    SELECT
        {{ page.keys(by, "pairs") }}item, other, pairs.count, support, confidence, lift, lift_low,
        row_number() OVER (PARTITION BY {{ page.by(by, "pairs") }}item ORDER BY lift_low DESC, other ASC) AS place
    FROM {{ pairs }} AS pairs
)
SELECT
    {{ m.leading("segment", by | length) }}x.name AS item, y.name AS other, ranked.count, support, confidence, lift,
    lift_low
FROM ranked
JOIN names AS x ON x.item = ranked.item
JOIN names AS y ON y.item = ranked.other
ORDER BY place ASC, ranked.count DESC, {{ page.in_order(by) }}x.name ASC, y.name ASC
LIMIT {{ limit }}
