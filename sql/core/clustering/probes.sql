{#- Small questions about clusters. -#}

{#- Each cluster's size, and the squared length of its sums. -#}
{% macro squares(sums) %}
SELECT
    cluster, max(CASE WHEN feature = 0 THEN summed END) AS size,
    sum(CASE WHEN feature > 0 THEN summed * summed ELSE 0 END) AS square
FROM {{ sums }} AS sums
GROUP BY cluster
ORDER BY cluster ASC
{% endmacro %}

{#- The dot product of every two clusters' sums. -#}
{% macro products(sums) %}
SELECT a.cluster AS one, b.cluster AS other, sum(CASE WHEN a.feature > 0 THEN a.summed * b.summed ELSE 0 END) AS product
FROM {{ sums }} AS a
JOIN {{ sums }} AS b ON a.feature = b.feature AND a.cluster < b.cluster
GROUP BY a.cluster, b.cluster
{% endmacro %}

{#- The members, their own squared lengths, and the squared length of their sum. -#}
{% macro totals(vectors) %}
SELECT
    coalesce(max(CASE WHEN feature = 0 THEN summed END), 0) AS size,
    coalesce(sum(CASE WHEN feature > 0 THEN own_squares END), 0) AS own_squares,
    coalesce(sum(CASE WHEN feature > 0 THEN summed * summed END), 0) AS square
FROM (
    SELECT feature, CAST(sum(x) AS BIGINT) AS summed, CAST(sum(x * x) AS BIGINT) AS own_squares
    FROM {{ vectors }} AS vectors
    GROUP BY feature
) AS sums
{% endmacro %}

{#- How many of each cluster's members have each other cluster as their second best. -#}
{% macro rivals(first, second) %}
SELECT best.cluster, next_best.cluster AS rival, count(*) AS members
FROM {{ first }} AS best
JOIN {{ second }} AS next_best ON next_best.member = best.member AND next_best.cluster IS NOT NULL
GROUP BY best.cluster, next_best.cluster
{% endmacro %}
