{#- A source's first rows, as text. -#}
SELECT {% for name in names %}{{ d.text(name | identifier) }} AS cell_{{ loop.index }}{{ "" if loop.last else ", " }}{% endfor +%}
FROM {{ relation }}
LIMIT {{ limit }}
