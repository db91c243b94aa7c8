{#- A server's rows, from a file of JSON. Bytes came in hexadecimal. -#}
{% macro as_bytes(value, column) -%}
{{ d.transform(value, as_bytes("element", column.element)) if column.element else "unhex(" ~ value ~ ")" }}
{%- endmacro %}
SELECT *
{% for column in binaries %}
    {% set name = column.name | identifier %}
    {{ "REPLACE (" if loop.first else "" }}
    {{ as_bytes(name, column) }}
    AS {{ name }}{{ ")" if loop.last else "," }}
{% endfor %}
FROM read_json(
    {{ path | literal }}, format = 'newline_delimited', hive_partitioning = false,
    columns = {
    {% for name, type in types.items() %}
        {{ name | literal }}: {{ type | literal }}{{ "" if loop.last else "," }}
    {% endfor %}
    }
)
