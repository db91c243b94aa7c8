{#- What marks each cluster out: where its members' share of spending most exceeds the average member's.
    A row is a cluster and a feature, with those two shares as `own` and `usual`, and its `place`. -#}
WITH shares AS (
    SELECT cluster, feature, sum({{ m.billionths("own") }}) AS summed, max(size) AS size
    FROM {{ vectors }} AS vectors JOIN {{ members }} AS members USING (member)
    WHERE feature > 0
    GROUP BY cluster, feature
),
compared AS (
    SELECT
        cluster, feature, {{ m.real("summed") }} / size / 1e9 AS own,
        {{ m.real("sum(summed) OVER (PARTITION BY feature)") }} / {{ total }} / 1e9 AS usual
    FROM shares
)
SELECT *, row_number() OVER (PARTITION BY cluster ORDER BY own * ln(own / usual) DESC, feature ASC) AS place
FROM compared
WHERE own > 1.05e0 * usual
