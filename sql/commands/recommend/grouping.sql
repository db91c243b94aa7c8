{#- The rounds of k-means, and its outcome. -#}

{#- Reads: members, vectors.
    Makes: cluster, feature, centre.
    A row is a cluster's mean for one feature. -#}
{% macro centres(members, vectors) %}
SELECT cluster, feature, CAST(sum(x) // any_value(size) AS BIGINT) AS centre
FROM (SELECT person, cluster, count(*) OVER (PARTITION BY cluster) AS size FROM {{ members }}) AS members
JOIN {{ vectors }} USING (person)
GROUP BY cluster, feature
{% endmacro %}

{#- Clusters numbered from the largest.

    Reads: members.
    Makes: person, cluster, size.
    A row is one customer. -#}
{% macro numbered(members) %}
SELECT person, CAST(dense_rank() OVER (ORDER BY size DESC, cluster ASC) AS INTEGER) AS cluster, size
FROM (SELECT person, cluster, count(*) OVER (PARTITION BY cluster) AS size FROM {{ members }}) AS sized
{% endmacro %}
