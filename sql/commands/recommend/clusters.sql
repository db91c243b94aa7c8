{#- What marks each cluster out: where its members' share of spending most exceeds the average customer's.

    Reads: vectors, members, features.
    Makes: the result table `clusters`.
    A row is one cluster. -#}
WITH shares AS (
    SELECT cluster, feature, CAST(sum(CAST(own AS DECIMAL(18, 12))) AS DOUBLE) AS summed, any_value(size) AS size
    FROM {{ vectors }} JOIN {{ members }} USING (person)
    GROUP BY cluster, feature
),
compared AS (
    SELECT
        cluster, feature, summed / size AS own,
        CAST(sum(CAST(summed AS DECIMAL(30, 12))) OVER (PARTITION BY feature) AS DOUBLE) / {{ total }} AS usual
    FROM shares
),
marks AS (
    SELECT cluster, feature, name, own / usual AS times, own * ln(own / usual) AS weight
    FROM compared JOIN {{ features }} USING (feature)
    WHERE own > 1.05 * usual
    QUALIFY row_number() OVER (PARTITION BY cluster ORDER BY weight DESC, feature ASC) <= 4
)
SELECT
    cluster, size AS customers,
    coalesce(
        string_agg(
            concat(name, format(' {:.1f}x', times)), ', ' ORDER BY weight DESC, feature ASC
        ) FILTER (name IS NOT NULL), 'spends like everyone'
    ) AS description
FROM (SELECT DISTINCT cluster, size FROM {{ members }}) AS clusters
LEFT JOIN marks USING (cluster)
GROUP BY cluster, size
