{#- Of `top` picks for each customer seen on both sides, the share bought in the held-out rows. -#}
SELECT
    count(DISTINCT person) AS customers,
{% for name, table in {"precision": picks, "popularity_precision": popular}.items() %}
    (SELECT CAST(count(*) AS DOUBLE) FROM {{ table }} SEMI JOIN {{ later }} USING (person, product)) / nullif({{ top }} * count(DISTINCT person), 0) AS {{ name }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ later }}
