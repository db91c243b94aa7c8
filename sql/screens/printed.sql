{#- Rows for the terminal, with all but numbers and lists as text. -#}
SELECT
{% for column in columns %}
    {% set value = column.name | identifier %}
    {% set depth = "[][]" if column.element and column.element.element else "[]" if column.element else "" %}
    {% if column.is_number %}
    {{ value }}
    {%- else %}
    CAST({{ value }} AS VARCHAR{{ depth }})
    {%- endif %} AS {{ value }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ rows }} AS rows
