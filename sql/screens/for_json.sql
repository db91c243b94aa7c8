{#- A server's rows, ready for JSON, which would round a long decimal and has no times or bytes. -#}
{% macro written(value, column) -%}
{% if column.element %}{{ d.transform(value, written("element", column.element)) }}
{%- else %}{{ d.hex(value) if column in binaries else m.as_text(value, column) }}{% endif %}
{%- endmacro %}
SELECT
{% for column in columns %}
    {% set name = "rows." ~ column.name | identifier %}
    {{ written(name, column) if column in as_text else name }}
        AS {{ column.name | identifier }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ rows }} AS rows
