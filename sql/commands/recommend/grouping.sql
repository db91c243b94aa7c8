{#- The rounds of k-means, and its outcome. -#}

{#- Reads: members, vectors.
    Makes: cluster, feature, centre.
    A row is a cluster's mean for one feature. -#}
{% macro centres(members, vectors) %}
SELECT cluster, feature, CAST({{ d.div("summed", "size") }} AS INTEGER) AS centre
FROM (
    SELECT cluster, feature, sum(x) AS summed
    FROM {{ vectors }} JOIN {{ members }} USING (person)
    GROUP BY cluster, feature
) AS sums
JOIN (SELECT cluster, count(*) AS size FROM {{ members }} GROUP BY cluster) AS sizes USING (cluster)
{% endmacro %}

{#- Clusters numbered from the largest.

    Reads: members.
    Makes: person, cluster, size, seat.
    A row is one customer. Seats run through one cluster after another. -#}
{% macro numbered(members) %}
SELECT
    person, CAST(dense_rank() OVER (ORDER BY size DESC, cluster ASC) AS INTEGER) AS cluster, size,
    CAST(row_number() OVER (ORDER BY size DESC, cluster ASC, person ASC) AS INTEGER) AS seat
FROM (SELECT person, cluster, count(*) OVER (PARTITION BY cluster) AS size FROM {{ members }}) AS sized
{% endmacro %}
