{#- Each item that is frequent in either period, and whether it grew or shrank.

    Reads: counted, segments, names, alike.
    Makes: the result table `item_changes`.
    A row is one item. -#}
{% import "compare/growth.sql" as growth %}
SELECT
{% for name in segment_names %}
    segments.segment_{{ loop.index }} AS {{ name | identifier }},
{% endfor %}
    item, label, count_before, count_after, growth, growth_z, {{ growth.change(bar, false) }} AS change
FROM (
    SELECT *, {{ growth.ratio() }} AS growth, {{ growth.z() }} AS growth_z
    FROM (
        SELECT
            pair, {{ d.at("ids", 1) }} AS item_id, in_before AS count_before, in_after AS count_after,
            n_before, n_after, {{ "alike" if alike else m.real(1) }} AS alike
        FROM {{ counted }} AS counted
{% if alike %}
        JOIN {{ alike }} AS customers USING (itemset)
{% endif %}
        WHERE {{ d.len("ids") }} = 1
    ) AS items
) AS tested
JOIN {{ names }} AS names USING (item_id)
JOIN {{ segments }} AS segments ON segments.segment = tested.pair
