{#- A cluster is named after its first few marks, of one level, that a quarter of its members hold. With none it is
    "mixed". It is "large" or "small" if its members hold twice, or half, as many items as usual.

    Reads: telling, held, clusters, everyone, members.
    Makes: the result table `named_clusters`.
    A row is one cluster. -#}
WITH words AS (
    SELECT cluster, {{ d.join(d.gather_by("name", "turn"), "', '") }} AS words
    FROM (
        SELECT *, row_number() OVER own AS turn, first_value(strength) OVER own AS strongest
        FROM (
            SELECT *, min(level) OVER (PARTITION BY cluster) AS nearest FROM {{ telling }} WHERE share >= 0.25e0
        ) AS levels
        WHERE level = nearest
        WINDOW own AS (PARTITION BY cluster ORDER BY place ASC)
    ) AS placed
    WHERE turn <= 3 AND 4 * strength >= strongest
    GROUP BY cluster
),
sized AS (
    SELECT
        clusters.*, {{ m.real("coalesce(items, 0)") }} / size AS mean_items,
        {{ m.real("sum(items) OVER ()") }} / {{ total }} AS usual_items
    FROM {{ clusters }} AS clusters
    LEFT JOIN (SELECT cluster, sum(holders) AS items FROM {{ held }} WHERE level = 0 GROUP BY cluster) AS items
        USING (cluster)
),
named AS (
    SELECT *, CASE
        WHEN size = {{ total }} THEN {{ ("all " + noun) | literal }}
        WHEN mean_items < 0.5 THEN 'no items'
        WHEN mean_items >= 2 * usual_items THEN coalesce('large: ' || words, 'large and mixed')
        WHEN 2 * mean_items <= usual_items THEN coalesce('small: ' || words, 'small and mixed')
        ELSE coalesce(words, 'mixed')
    END AS label
    FROM sized
    LEFT JOIN words USING (cluster)
)
SELECT
    cluster,
    {{ m.printed_name(d.text("cluster")) }} AS name,
    size AS members, {{ m.real("size") }} / {{ total }} AS share, mean_items
{% if type %}
    , {{ m.real("value") }} / size AS mean_value
{% endif %}
{% if width %}
    , CAST({{ d.int_div("(found_as - 1)", width) }} + 1 AS INTEGER) AS grid_row
    , (found_as - 1) % {{ width }} + 1 AS grid_column
{% endif %}
FROM named
{% if type %}
JOIN (
    SELECT cluster, sum(value) AS value FROM {{ everyone }} JOIN {{ members }} AS members USING (member)
    GROUP BY cluster
) AS spent USING (cluster)
{% endif %}
