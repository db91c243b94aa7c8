{#- Every frequent pair, both ways round.

    Reads: found, items, names, segments.
    Makes: the result table `pairs`.
    A row is one pair, one way round. -#}
{% import "results/measures.sql" as measure %}
{% set counts = ["pairs.count", "a.count", "b.count", "a.total"] %}
WITH ends AS (
    SELECT segment, count, {{ d.at("codes", 1) }} AS one, {{ d.at("codes", 2) }} AS another
    FROM {{ found }} AS found
    WHERE {{ d.len("codes") }} = 2
),
pairs AS (
    SELECT segment, count, one AS code, another AS other FROM ends
    UNION ALL
    SELECT segment, count, another, one FROM ends
)
SELECT
    {{ m.segment_columns(layout) }}x.item, y.item AS other, x.label AS item_label, y.label AS other_label,
    pairs.count,
    {{ m.real("pairs.count") }} / a.total AS support,
    {{ m.real("pairs.count") }} / a.count AS confidence,
    {{ measure.lift(*counts) }} AS lift,
    {{ measure.lift_low(*counts) }} AS lift_low
FROM pairs
JOIN {{ items }} AS a ON a.code = pairs.code
JOIN {{ items }} AS b ON b.code = pairs.other
JOIN {{ names }} AS x ON x.item_id = a.item_id
JOIN {{ names }} AS y ON y.item_id = b.item_id
JOIN {{ segments }} AS segments ON segments.segment = pairs.segment
