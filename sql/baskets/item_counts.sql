{#- How often each item occurs in each segment. Counting rows is cheap, and can only overstate, so it is
    enough for leaving rare items out. `exact` counts baskets. -#}
{% set segment = m.leading("segment", layout.segments) %}
{% set label = "max({})".fill(d.text("label")) if "label" in layout.extras else d.text("NULL") %}
WITH counted AS (
    SELECT
        {{ segment }}item, {{ label }} AS label, min(kind) AS kind, max(kind) AS last_kind, count(*) AS rows,
        {{ "count(DISTINCT ({}))".fill(m.numbered("key", layout.keys)) if exact else "count(*)" }} AS count
    FROM {{ layout.entries }} AS entries
    GROUP BY {{ segment }}item
)
SELECT counted.*, segments.segment, segments.total
FROM counted
JOIN {{ segments }} AS segments ON true{{ m.and_same_segment(layout, "counted", "segments") }}
