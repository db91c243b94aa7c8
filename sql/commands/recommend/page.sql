{#- What the report reads. -#}

{% macro offers(recommendations, customers, clusters, fewest, repeats) %}
SELECT
    cluster, item, max(label) AS label, count(*) AS customers, count(*) FILTER (WHERE rank = 1) AS first
{% if repeats %}
    , count(*) FILTER (WHERE reason LIKE 'bought %') AS again
{% endif %}
FROM {{ recommendations }} AS recommendations
JOIN {{ customers }} AS members USING (customer)
WHERE cluster IN (SELECT cluster FROM {{ clusters }} AS clusters WHERE clusters.customers >= {{ fewest }})
GROUP BY cluster, item
{% endmacro %}

{% macro clusters(clusters, fewest) %}
SELECT cluster, customers, CASE WHEN customers >= {{ fewest }} THEN description END AS description FROM {{ clusters }}
{% endmacro %}
