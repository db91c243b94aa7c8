{#- A sheet as text cells, header included. -#}
SELECT
    {% for place in range(1, width + 1) %}
    coalesce(cell_{{ place }}, '') AS cell_{{ place }}{{ "" if loop.last else "," }}
    {% endfor %}
FROM {{ sheet }} AS sheet ({{ range(1, width + 1) | each("cell_{}") | joined }})
