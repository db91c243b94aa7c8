{#- JSON records. Without `columns`, DuckDB's guess at them; with, plain values and lists of them as text,
    so that 7 and "007" are read as they are in a CSV file.

    Makes: the file's columns.
    A row is one row of the file. -#}
{% import "files/cell_text.sql" as cell %}
{% macro is_nested(column) -%}
{{ "yes" if column.type.startswith(("STRUCT", "MAP")) or column.kind == "list" else "" }}
{%- endmacro %}
SELECT
{% for column in columns or [] %}
    {% set name = column.name | identifier %}
    {% if column.kind == "list" and not is_nested(column.element) %}
    list_transform({{ name }}, lambda cell: {{ cell.clean("cell") }})
    {%- elif is_nested(column) %}
    {{ name }}
    {%- else %}
    {{ cell.clean(name) }}
    {%- endif %} AS {{ name }}{{ "" if loop.last else "," }}
{% else %}
    *
{% endfor %}
{% for name, value in from_path.items() %}
    , {{ cell.given(value) }} AS {{ name | identifier }}
{% endfor %}
FROM read_json(
    [{{ paths | map("literal") | joined }}], hive_partitioning = false, records = true,
{% if columns %}
    format = 'auto', columns = {
    {% for column in columns %}
        {{ column.name | literal }}:
        {%- if column.kind == "list" and not is_nested(column.element) %} 'VARCHAR[]'
        {%- elif is_nested(column) %} {{ column.type | literal }}
        {%- else %} 'VARCHAR'
        {%- endif %}{{ "" if loop.last else "," }}
    {% endfor %}
    }
{% else %}
    sample_size = -1, union_by_name = true, map_inference_threshold = -1, field_appearance_threshold = 0
{% endif %}
)
