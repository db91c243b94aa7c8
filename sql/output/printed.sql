{#- Rows for the terminal, with all but numbers and lists as text. -#}
SELECT
{% for column in columns %}
    {% set value = column.name | identifier %}
    {{ value if column.is_number else "CAST({} AS VARCHAR{})".fill(value, "[][]" if column.element and column.element.element else "[]" if column.element else "") }} AS {{ value }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ rows }} AS rows
