{% for level in levels %}
SELECT steps, count FROM {{ level }}{{ "" if loop.last else " UNION ALL" }}
{% endfor %}
