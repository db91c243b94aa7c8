{% for level in levels %}
SELECT DISTINCT segment, codes, count FROM {{ level }}{{ "" if loop.last else " UNION ALL" }}
{% endfor %}
