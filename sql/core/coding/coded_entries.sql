{#- The entries whose item has a code. -#}
SELECT codes.segment, {{ m.leading("key", layout.keys) }}{{ "value, " if "value" in layout.carried else "" }}code
FROM {{ layout.entries }} AS entries
JOIN {{ codes }} AS codes ON codes.item = entries.item{{ m.and_same_segment(layout, "codes", "entries") }}
