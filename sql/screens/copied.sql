{#- A server's rows, from a file of JSON. Bytes came in hexadecimal. -#}
SELECT *
{% for column in binaries %}
    {% set name = column.name | identifier %}
    {{ "REPLACE (" if loop.first else "" }}
    {% if column.element %}list_transform({{ name }}, lambda each: unhex(each)){% else %}unhex({{ name }}){% endif +%}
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
