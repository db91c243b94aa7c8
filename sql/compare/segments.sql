{#- Each segment with its `pair`: the number that it shares with the other period's.

    Reads: segments.
    Makes: segment, segment_n, total, rows, skipped, period, pair.
    A row is one period of one segment. -#}
SELECT
    *, segment_{{ layout.segments }} AS period,
    min(segment) OVER (
{% if layout.segments > 1 %}
        PARTITION BY {{ m.numbered("segment", layout.segments - 1) }}
{% endif %}
    ) AS pair
FROM {{ segments }}
