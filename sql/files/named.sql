{#- Cells under their header's names, trimmed and in NFC. Columns that the run never reads stay empty.
    The formats that declare types write a missing value as ?.

    Reads: body.
    Makes: the file's columns.
    A row is one row of the file. -#}
{% import "files/cell_text.sql" as cell %}
SELECT
{% for name, place, is_used in columns %}
    {% set text = cell.clean("cell_" ~ place) %}
    {% if not is_used %}
    CAST(NULL AS VARCHAR)
    {%- elif has_types %}
    nullif({{ text }}, '?')
    {%- else %}
    {{ text }}
    {%- endif %} AS {{ name | identifier }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ body }}
