{#- Each cluster, described by its first few marks.

    Reads: marks, members, features.
    Makes: the result table `clusters`.
    A row is one cluster. -#}
{% set mark %}concat(name, ' ', {{ m.in_tenths("own / usual") }}, 'x'){% endset %}
SELECT cluster, size AS customers, coalesce(description, 'spends like everyone') AS description
FROM (SELECT DISTINCT cluster, size FROM {{ members }}) AS clusters
LEFT JOIN (
    SELECT cluster, {{ d.join(d.gather_by(mark, "place"), "', '") }} AS description
    FROM {{ marks }} AS marks
    JOIN (SELECT feature, name FROM {{ features }}) AS features USING (feature)
    WHERE place <= 4
    GROUP BY cluster
) AS described USING (cluster)
