{#- The selected rows with their basket's id. -#}
SELECT basket, rows.*
FROM {{ layout.rows }} AS rows
JOIN {{ segments }} AS segments ON true{{ m.and_same_segment(layout, "rows", "segments") }}
JOIN {{ baskets }} AS baskets ON baskets.segment = segments.segment{{ m.and_same_key(layout, "rows", "baskets") }}
