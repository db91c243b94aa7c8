{#- What marks each cluster out: where its members' share of spending most exceeds the average customer's.

    Reads: vectors, members, features.
    Makes: the result table `clusters`.
    A row is one cluster. -#}
WITH shares AS (
    SELECT cluster, feature, sum({{ m.billionths("own") }}) AS summed, max(size) AS size
    FROM {{ vectors }} JOIN {{ members }} USING (person)
    GROUP BY cluster, feature
),
compared AS (
    SELECT
        cluster, feature, {{ m.real("summed") }} / size AS own,
        {{ m.real("sum(summed) OVER (PARTITION BY feature)") }} / {{ total }} AS usual
    FROM shares
),
marks AS (
    SELECT
        cluster, concat(name, ' ', {{ m.in_tenths("own / usual") }}, 'x') AS mark,
        row_number() OVER (PARTITION BY cluster ORDER BY own * ln(own / usual) DESC, feature ASC) AS place
    FROM compared JOIN (SELECT feature, name FROM {{ features }}) AS features USING (feature)
    WHERE own > 1.05 * usual
)
SELECT cluster, size AS customers, coalesce(description, 'spends like everyone') AS description
FROM (SELECT DISTINCT cluster, size FROM {{ members }}) AS clusters
LEFT JOIN (
    SELECT cluster, {{ d.join(d.gather_by("mark", "place"), "', '") }} AS description
    FROM marks
    WHERE place <= 4
    GROUP BY cluster
) AS described USING (cluster)
