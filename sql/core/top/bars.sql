{#- Raises each segment's bar to its nth greatest count, where it has that many.

    Reads: bars, table.
    Makes: segment, bar, is_reached, is_settled.
    A row is one segment. -#}
SELECT
    bars.segment, greatest(bar, coalesce(nth.count, 0)) AS bar, is_settled OR nth.count IS NOT NULL AS is_reached,
    is_settled
FROM {{ bars }} AS bars
LEFT JOIN (
    SELECT segment, count, row_number() OVER (PARTITION BY segment ORDER BY count DESC) AS place
    FROM (
{% for table in tables %}
        SELECT segment, count FROM {{ table }} AS counts{% if are_levels %} WHERE min_count IS NOT NULL{% endif +%}
        {{ "" if loop.last else "UNION ALL" }}
{% endfor %}
    ) AS counts
) AS nth ON nth.segment = bars.segment AND place = {{ n }} AND NOT is_settled
