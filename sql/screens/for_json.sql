{#- A server's rows, ready for JSON, which would round a long decimal and has no times or bytes. -#}
{% macro written(value, column) %}{{ d.hex(value) if column in binaries else m.as_text(value, column) }}{% endmacro %}
SELECT
{% for column in columns %}
    {% set name = "rows." ~ column.name | identifier %}
    {% if column not in as_text %}
    {{ name }}
    {%- elif column.element %}
    {{ d.transform(name, written("element", column.element)) }}
    {%- else %}
    {{ written(name, column) }}
    {%- endif %} AS {{ column.name | identifier }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ rows }} AS rows
