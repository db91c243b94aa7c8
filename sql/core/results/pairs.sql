{#- Every frequent pair, both ways round.

    Reads: found, items, names, segments, expected, findings.
    Makes: the result table `pairs`.
    A row is one pair, one way round. -#}
{% import "results/measures.sql" as measure %}
{% set counts = ["pairs.count", "a.count", "b.count", "a.total"] %}
WITH ends AS (
    SELECT
        {{ "id, " if expected else "" }}segment, count,
        {{ d.at("codes", 1) }} AS one, {{ d.at("codes", 2) }} AS another
    FROM {{ found }} AS found
    WHERE {{ d.len("codes") }} = 2
),
pairs AS (
    SELECT *, one AS code, another AS other FROM ends
    UNION ALL
    SELECT *, another, one FROM ends
)
SELECT
{% for name in segment_names %}
    segments.segment_{{ loop.index }} AS {{ name | identifier }},
{% endfor %}
    x.item, y.item AS other, x.label AS item_label, y.label AS other_label,
    pairs.count,
    {{ m.real("pairs.count") }} / a.total AS support,
    {{ m.real("pairs.count") }} / a.count AS confidence,
    {{ measure.lift(*counts) }} AS lift,
    {{ measure.lift_low(*counts) }} AS lift_low,
{% if expected %}
    tested.expected, pairs.count / tested.expected AS adjusted_lift,
    {{ "findings.itemset IS NOT NULL" if findings else "false" }} AS is_finding
    {{ ", findings.strength AS basketsql_strength" if has_strength is defined else "" }}
{% else %}
    {{ m.real("NULL") }} AS expected, {{ m.real("NULL") }} AS adjusted_lift, CAST(NULL AS BOOLEAN) AS is_finding
{% endif %}
FROM pairs
JOIN {{ items }} AS a ON a.code = pairs.code
JOIN {{ items }} AS b ON b.code = pairs.other
JOIN {{ names }} AS x ON x.item_id = a.item_id
JOIN {{ names }} AS y ON y.item_id = b.item_id
JOIN {{ segments }} AS segments ON segments.segment = pairs.segment
{% if expected %}
LEFT JOIN {{ expected }} AS tested ON tested.id = pairs.id
{% endif %}
{% if findings %}
LEFT JOIN {{ findings }} AS findings ON findings.itemset = pairs.id
{% endif %}
