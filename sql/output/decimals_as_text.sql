{#- A server's rows, ready for JSON, whose numbers would round a long decimal. -#}
SELECT
{% for column in columns %}
    {% set name = column.name | identifier %}
    {{ name if column not in decimals else d.texts(name) if column.element else d.text(name) }} AS {{ name }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ rows }} AS rows
