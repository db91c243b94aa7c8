{#- How often each item occurs in each segment. Counting rows is cheap, and can only overstate, so it is
    enough for leaving rare items out. `exact` counts baskets. An item's label is its commonest one.

    Reads: layout.entries, segments.
    Makes: segment_n, item, kind, last_kind, rows, count, item_text, label, segment, total.
    A row is one item of one segment, however rare. -#}
{% set segment = m.leading("segment", layout.segments) %}
{% set has_labels = "label" in layout.carried %}
WITH counted AS (
{% if exact %}
    SELECT {{ segment }}item, min(kind) AS kind, max(last_kind) AS last_kind, sum(rows) AS rows, count(*) AS count
    -- count(DISTINCT) would ignore the key's collation in DuckDB 1.5.
    FROM (
        SELECT {{ segment }}item, min(kind) AS kind, max(kind) AS last_kind, count(*) AS rows
        FROM {{ layout.entries }} AS entries
        GROUP BY {{ segment }}item, {{ m.numbered("key", layout.keys) }}
    ) AS held
{% else %}
    SELECT {{ segment }}item, min(kind) AS kind, max(kind) AS last_kind, count(*) AS rows, count(*) AS count
    FROM {{ layout.entries }} AS entries
{% endif %}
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
