{#- How often each item occurs in each segment. Counting rows is cheap, and can only overstate, so it is
    enough for leaving rare items out. `exact` counts baskets. An item's label is its commonest one. -#}
{% set segment = m.leading("segment", layout.segments) %}
{% set has_labels = "label" in layout.extras %}
WITH counted AS (
    SELECT
        {{ segment }}item, min(kind) AS kind, max(kind) AS last_kind, count(*) AS rows,
        {{ "count(DISTINCT ({}))".fill(m.numbered("key", layout.keys)) if exact else "count(*)" }} AS count
    FROM {{ layout.entries }} AS entries
    GROUP BY {{ segment }}item
)
SELECT
    counted.*, {{ m.as_text("counted.item", layout.item_column) }} AS item_text,
    {{ "labels.value" if has_labels else d.text("NULL") }} AS label, segments.segment, segments.total
FROM counted
JOIN {{ segments }} AS segments ON true{{ m.and_same_segment(layout, "counted", "segments") }}
{% if has_labels %}
LEFT JOIN {{ m.commonest("label", layout.entries) }} AS labels ON labels.item = counted.item
{% endif %}
