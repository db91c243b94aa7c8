{#- Each segment with its `pair`: the number that it shares with the other period's. -#}
SELECT
    *, segment_{{ layout.segments }} AS period,
    min(segment) OVER ({{ "PARTITION BY {}".fill(m.numbered("segment", layout.segments - 1)) if layout.segments > 1 else "" }}) AS pair
FROM {{ segments }}
