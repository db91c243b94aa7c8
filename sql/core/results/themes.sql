{#- A theme is named after the items of its strongest findings.

    Reads: findings, themes, items, names, segments.
    Makes: the result table `themes`.
    A row is one item of one theme. -#}
WITH members AS (
    SELECT
        members.segment, theme, code,
        row_number() OVER (PARTITION BY members.segment, theme ORDER BY sum(floor(members.strength)) DESC, code DESC)
            AS place
    FROM (SELECT itemset, segment, strength, {{ d.each("codes") }} AS code FROM {{ findings }} AS findings) AS members
    JOIN {{ themes }} AS themes USING (itemset)
    GROUP BY members.segment, theme, code
),
named AS (
    SELECT members.segment, theme, place, names.item, label, name
    FROM members
    JOIN {{ items }} AS items ON items.code = members.code
    JOIN {{ names }} AS names ON names.item_id = items.item_id
)
SELECT
{% for name in segment_names %}
    segment_{{ loop.index }} AS {{ name | identifier }},
{% endfor %}
    named.theme,
    one.name || coalesce(', ' || two.name, '') || coalesce(', ' || three.name, '') AS name,
    named.item, named.label
FROM named
{% for alias in ["one", "two", "three"] %}
LEFT JOIN named AS {{ alias }}
    ON {{ alias }}.segment = named.segment AND {{ alias }}.theme = named.theme AND {{ alias }}.place = {{ loop.index }}
{% endfor %}
JOIN {{ segments }} AS segments ON segments.segment = named.segment
