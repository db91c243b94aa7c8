{#- What the report reads. -#}

{% macro offers(recommendations, customers, clusters, fewest) %}
SELECT cluster, item, max(label) AS label, count(*) AS customers, count(*) FILTER (WHERE rank = 1) AS first
FROM {{ recommendations }} AS recommendations
JOIN {{ customers }} AS members USING (customer)
WHERE cluster IN (SELECT cluster FROM {{ clusters }} AS clusters WHERE clusters.customers >= {{ fewest }})
GROUP BY cluster, item
{% endmacro %}

{% macro clusters(clusters, fewest) %}
SELECT cluster, customers, CASE WHEN customers >= {{ fewest }} THEN description END AS description FROM {{ clusters }}
{% endmacro %}
